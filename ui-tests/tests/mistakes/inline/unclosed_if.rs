shader_embed::shader! {
    mod example {
        comp: glsl! {
            #version 450
            #ifdef FAST
            void main() {}
        },
    }
}

fn main() {}
