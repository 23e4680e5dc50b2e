//! The picture of `scene-glsl`, from HLSL. Only the descriptors differ: the texture and its sampler are apart.

use ash_examples::{EYE, LIGHTS, attachments, checkers, objects, view_projection};
use headless::{Descriptor, Draw, Gpu, Result, vk};

shader_embed::shader! {
    mod scene {
        vert: { path: "shaders/scene.hlsl", entry: "VSMain" },
        frag: { path: "shaders/scene.hlsl", entry: "PSMain" },
    }
}

fn main() -> Result<()> {
    let gpu = Gpu::new()?;
    let job = gpu.job();
    let (color, depth) = attachments(&job)?;

    let lights = LIGHTS.map(|(direction, color)| scene::Light::new(direction, color));
    let frame = job.buffer_of(&[scene::Frame::new(view_projection(), EYE, lights)])?;
    let mut resources = job.resources_for(scene::LAYOUT)?;
    resources.set(scene::bindings::FRAME, Descriptor::Uniform(frame));
    resources.set(scene::bindings::PATTERN, Descriptor::Texture(checkers(&job)?));
    resources.set(scene::bindings::SMOOTH, Descriptor::Sampler(job.sampler(vk::Filter::LINEAR, None)?));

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

    job.save_png(job.resolve(color)?, "scene-hlsl.png")?;
    println!("wrote scene-hlsl.png");
    Ok(())
}
