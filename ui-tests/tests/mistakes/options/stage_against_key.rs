shader_embed::shader! {
    mod scene { vert: { path: "shaders/scene.vert", stage: frag } }
}

fn main() {}
