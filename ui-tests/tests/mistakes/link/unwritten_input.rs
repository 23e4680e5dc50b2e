shader_embed::shader! {
    mod scene { vert: "shaders/scene.vert", frag: "shaders/wrong/unwritten_input.frag" }
}

fn main() {}
