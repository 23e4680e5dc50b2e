shader_embed::shader! {
    mod example {
        comp: glsl! {
            #version 450
            void main() {
                float scale = 1.e-3
                scale *= 2.0;
            }
        },
    }
}

fn main() {}
