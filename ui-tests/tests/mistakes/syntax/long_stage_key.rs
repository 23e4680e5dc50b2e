shader_embed::shader! {
    mod scene { vertex: "shaders/scene.vert" }
}

fn main() {}
