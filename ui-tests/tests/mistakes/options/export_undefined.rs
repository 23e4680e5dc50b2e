shader_embed::shader! {
    mod blur { comp: "shaders/blur.comp", export_defines: [RADIUS] }
}

fn main() {}
