shader_embed::shader! {
    mod blur {
        comp: r"
            #version 450
            void main() {}
        ",
    }
}

fn main() {}
