shader_embed::shader! {
    mod example {
        frag: glsl! {
            #version 450
            uniform sampler2D depth;
            void main() { gl_FragDepth = texture(depth, vec2(0)).r; }
        },
    }
}

fn main() {}
