shader_embed::shader! {
    mod blur {
        comp: "shaders/blur.comp",
        variants: {
            A: [0, 1, 2, 3, 4, 5, 6, 7, 8],
            B: [0, 1, 2, 3, 4, 5, 6, 7],
            C: [0, 1, 2, 3, 4, 5, 6, 7],
            D: [0, 1, 2, 3, 4, 5, 6, 7],
        },
    }
}

fn main() {}
