shader_embed::shader! {
    mod scene { vert: "shaders/scene.vert", frag: "shaders/wrong/wider_input.frag" }
}

fn main() {}
