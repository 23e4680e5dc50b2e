shader_embed::shader! {
    mod blur { comp: { entry: "blur" } }
}

fn main() {}
