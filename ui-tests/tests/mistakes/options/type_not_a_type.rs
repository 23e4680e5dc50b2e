shader_embed::shader! {
    mod scene { vert: "shaders/scene.vert", types: { vec3: "[f32; 3" } }
}

fn main() {}
