shader_embed::shader! {
    mod lit {
        frag: "shaders/wrong/variant.frag",
        variants: { SHADOWS: [false, true], QUALITY: [1, 2, 3] },
    }
}

fn main() {}
