//! Compiles a pipeline while this program builds, and shows what it got. It needs no GPU.
//!
//! Try changing a member of `Camera` in `shaders/camera.h`: the Rust below stops compiling.

use std::mem::offset_of;

use shader_embed::bytemuck;

shader_embed::shader! {
    /// A textured mesh.
    mod scene {
        vert: "examples/shaders/scene.vert",
        frag: "examples/shaders/scene.frag",
    }

    mod double {
        comp: glsl! {
            #version 450
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { uint values[]; } data;
            void main() { data.values[gl_GlobalInvocationID.x] *= 2; }
        },
    }
}

fn main() {
    println!("SPIR-V");
    for shader in [scene::VERT, scene::FRAG, double::COMP] {
        let (stage, words) = (format!("{:?}", shader.stage()), shader.words());
        println!("  {stage:<9} {:>4} words, entry {:?}: {:08x?} ...", words.len(), shader.entry(), &words[..3]);
    }
    println!("  workgroup size {:?}", double::WORKGROUP_SIZE);

    let camera = scene::Camera { eye: [0.0, 1.0, 5.0], exposure: 1.5, ..Default::default() };
    println!("\nStructs, ready to copy into buffers");
    println!("  Camera: {} bytes", bytemuck::bytes_of(&camera).len());
    println!("    view_proj at {}", offset_of!(scene::Camera, view_proj));
    println!("    eye       at {}", offset_of!(scene::Camera, eye));
    println!("    exposure  at {}", offset_of!(scene::Camera, exposure));
    let push = scene::Push::new([1.0, 0.5, 0.5, 1.0]);
    println!("  {push:?}: {} bytes at offset {}", size_of_val(&push), scene::Push::OFFSET);
    println!("  {:?}", scene::SpecConstants::default());
    println!("  MAX_LIGHTS = {}", scene::constants::MAX_LIGHTS);

    println!("\nPipeline layout");
    for binding in scene::LAYOUT.bindings() {
        let (set, number, name) = (binding.set, binding.binding, binding.name);
        println!("  set {set}, binding {number}: {name}, {:?}, for {:?}", binding.kind, binding.stages);
    }
    for range in scene::LAYOUT.push_ranges {
        println!("  push constants {}..{} for {:?}", range.offset, range.offset + range.size, range.stages);
    }

    println!("\nVertex: {} bytes", size_of::<scene::Vertex>());
    for attribute in scene::Vertex::ATTRIBUTES {
        println!("  location {}: {:?} at {}", attribute.location, attribute.format, attribute.offset);
    }
}
