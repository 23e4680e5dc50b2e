shader_embed::shader! {
    mod example {
        vert: glsl! {
            #version 450
            void main() { gl_Position = gl_FragCoord; }
        },
    }
}

fn main() {}
