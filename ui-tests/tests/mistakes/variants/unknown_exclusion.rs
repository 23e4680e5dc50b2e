shader_embed::shader! {
    mod blur {
        comp: "shaders/blur.comp",
        variants: { QUALITY: [1, 2], exclude: [{ QUALITY: 3 }] },
    }
}

fn main() {}
