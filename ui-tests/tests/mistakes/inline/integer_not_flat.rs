shader_embed::shader! {
    mod example {
        frag: glsl! {
            #version 450
            layout(location = 0) in int index;
            void main() { gl_FragDepth = index; }
        },
    }
}

fn main() {}
