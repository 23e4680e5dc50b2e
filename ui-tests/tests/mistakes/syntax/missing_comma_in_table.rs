shader_embed::shader! {
    mod scene {
        vert: "shaders/scene.vert",
        rename: { Camera: View Push: Tint },
    }
}

fn main() {}
