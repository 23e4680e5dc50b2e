shader_embed::shader! {
    mod example {
        comp: glsl! {
            #version 450
            void main() {
                int count = 0;
                float count = 1.0;
            }
        },
    }
}

fn main() {}
