shader_embed::shader! {
    mod blur { comp: "shaders/blur.comp", comp: "shaders/blur.comp" }
}

fn main() {}
