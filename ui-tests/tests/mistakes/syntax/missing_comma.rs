shader_embed::shader! {
    mod scene {
        vert: "shaders/scene.vert"
        frag: "shaders/scene.frag",
    }
}

fn main() {}
