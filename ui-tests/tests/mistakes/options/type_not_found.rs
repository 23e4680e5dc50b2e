shader_embed::shader! {
    mod scene { vert: "shaders/scene.vert", types: { vec3: glam::Vec3 } }
}

fn main() {}
