shader_embed::shader! {
    mod scene { vert: "shaders/scene.vert", frag: "shaders/wrong/unwritten_input.frag", link: warn }
}

compile_error!("only a failing build has a snapshot");

fn main() {}
