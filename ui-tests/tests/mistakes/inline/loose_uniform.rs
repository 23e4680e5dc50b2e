shader_embed::shader! {
    mod example {
        frag: glsl! {
            #version 450
            uniform float time;
            void main() { gl_FragDepth = time; }
        },
    }
}

fn main() {}
