//! Particles that fall: a compute shader with specialization constants, which reaches its data by a buffer reference.

use glam::{Vec3, vec3};
use headless::{Gpu, Result, Shader};
use particles::{Particle, Push, SpecConstants};
use shader_embed::DeviceAddress;

shader_embed::shader! {
    mod particles {
        comp: "shaders/particles.comp",
        target: "vulkan1.2",
    }
}

const COUNT: u32 = 1000;
const TIME_STEP: f32 = 1.0 / 64.0;

fn main() -> Result<()> {
    let gpu = Gpu::new()?;
    let job = gpu.job();
    let launch = |index| Particle::new([0.0; 3], index as f32 / COUNT as f32, [1.0, 8.0, index as f32 / 100.0]);
    let before: Vec<_> = (0..COUNT).map(launch).collect();
    let buffer = job.buffer_of(&before)?;

    let mut resources = job.resources_for(particles::LAYOUT)?;
    resources.push(particles::push_constants::PUSH, &Push::new(DeviceAddress::new(buffer.address()), COUNT, TIME_STEP));
    // Gravity keeps the value that the shader gives it.
    let constants = SpecConstants { steps: 100, local_size_x: 32, ..Default::default() };
    let groups = COUNT.div_ceil(constants.workgroup_size()[0]);
    job.dispatch(&Shader::specialized(particles::COMP, &constants), &resources, [groups, 1, 1])?;

    let after: Vec<Particle> = buffer.values();
    let errors =
        before.iter().zip(&after).map(|(start, end)| simulate(start, &constants).distance(end.position.into()));
    let worst = errors.max_by(f32::total_cmp).unwrap_or_default();
    assert!(worst < 1e-3, "the device and Rust differ by {worst}");
    println!("{COUNT} particles agree with Rust to within {worst:.1e}; the last is {:.2?}", after[after.len() - 1]);
    Ok(())
}

fn simulate(particle: &Particle, constants: &SpecConstants) -> Vec3 {
    let (mut position, mut velocity) = (Vec3::from(particle.position), Vec3::from(particle.velocity));
    for _ in 0..constants.steps {
        velocity += TIME_STEP * (vec3(0.0, constants.gravity, 0.0) - particle.drag * velocity);
        position += TIME_STEP * velocity;
    }
    position
}
