shader_embed::shader! {
    mod example {
        comp: glsl! {
            #version 450
            void mian() {}
        },
    }
}

fn main() {}
