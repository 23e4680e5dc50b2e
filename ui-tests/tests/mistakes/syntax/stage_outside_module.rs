shader_embed::shader! {
    comp: "shaders/blur.comp",
}

fn main() {}
