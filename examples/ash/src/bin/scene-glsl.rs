//! A lit, textured scene in GLSL. The shaders' source decides every struct, binding, location and offset below.

use ash_examples::{EYE, LIGHTS, attachments, checkers, objects, view_projection};
use headless::{Descriptor, Draw, Gpu, Result, vk};

shader_embed::shader! {
    mod scene {
        vert: "shaders/scene.vert",
        frag: "shaders/scene.frag",
    }
}

fn main() -> Result<()> {
    let gpu = Gpu::new()?;
    let job = gpu.job();
    let (color, depth) = attachments(&job)?;

    let lights = LIGHTS.map(|(direction, color)| scene::Light::new(direction, color));
    let frame = job.buffer_of(&[scene::Frame::new(view_projection(), EYE, lights)])?;
    let sampler = job.sampler(vk::Filter::LINEAR, None)?;
    let mut resources = job.resources_for(scene::LAYOUT)?;
    resources.set(scene::bindings::FRAME, Descriptor::Uniform(frame));
    resources.set(scene::bindings::PATTERN, Descriptor::Combined(checkers(&job)?, sampler));

    for object in objects() {
        let vertices = object.points.iter().map(|&(position, normal, uv)| scene::Vertex { position, normal, uv });
        resources
            .push(scene::push_constants::OBJECT, &scene::Object::new(object.model, object.color, object.shininess));
        let draw = Draw {
            shaders: &[scene::VERT.into(), scene::FRAG.into()],
            colors: &[color],
            depth: Some(depth),
            vertex_layout: scene::VERTEX_BUFFERS,
            vertex_buffers: &[job.buffer_of(&Vec::from_iter(vertices))?],
            vertices: 0..object.points.len() as u32,
            ..Draw::default()
        };
        job.draw(&draw, &resources)?;
    }

    job.save_png(job.resolve(color)?, "scene-glsl.png")?;
    println!("wrote scene-glsl.png");
    Ok(())
}
