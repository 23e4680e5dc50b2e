shader_embed::shader! {
    mod lit {
        frag: glsl! {
            #version 450
            #include "shaders/wrong/lib/brdf.h"
            void main() {}
        },
    }
}

fn main() {}
