shader_embed::shader! {
    mod blur { comp: { path: "shaders/blur.comp", source: "void main() {}" } }
}

fn main() {}
