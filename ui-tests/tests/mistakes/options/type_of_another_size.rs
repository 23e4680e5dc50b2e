shader_embed::shader! {
    mod scene { vert: "shaders/scene.vert", types: { Camera.eye: [f32; 4] } }
}

fn main() {}
