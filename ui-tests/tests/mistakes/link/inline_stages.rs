shader_embed::shader! {
    mod scene {
        vert: glsl! {
            #version 450
            layout(location = 0) out int index;
            void main() { index = 1; }
        },
        frag: glsl! {
            #version 450
            layout(location = 0) in float index;
            void main() { gl_FragDepth = index; }
        },
    }
}

fn main() {}
