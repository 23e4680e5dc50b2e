shader_embed::shader! {
    mod example {
        frag: glsl! {
            #version 450
            out vec4 color;
            void main() { color = vec4(1); }
        },
    }
}

fn main() {}
