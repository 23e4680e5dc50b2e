shader_embed::shader! {
    mod blur { comp: "shaders/blur.comp" }
    mod blur { comp: "shaders/blur.comp" }
}

fn main() {}
