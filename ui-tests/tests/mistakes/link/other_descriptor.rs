shader_embed::shader! {
    mod scene { vert: "shaders/scene.vert", frag: "shaders/wrong/other_descriptor.frag" }
}

fn main() {}
