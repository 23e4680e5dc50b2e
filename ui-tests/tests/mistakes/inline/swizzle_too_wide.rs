shader_embed::shader! {
    mod example {
        frag: glsl! {
            #version 450
            layout(location = 0) in vec2 uv;
            void main() { gl_FragDepth = uv.z; }
        },
    }
}

fn main() {}
