shader_embed::shader! {
    ty: "compute",
    path: "shaders/blur.comp",
}

fn main() {}
