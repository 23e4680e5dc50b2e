shader_embed::shader! {
    mod fill {
        comp: { source: r"
            #version 450
            #define JOIN(a, b) a ## b
            void main() {
                int count = 1;
                count = cuont;
            }
        " },
    }
}

fn main() {}
