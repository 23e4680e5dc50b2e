shader_embed::shader! {
    mod example {
        comp: glsl! {
            #version 450
            void main() { uint index = gl_GlobalInvocationId.x; }
        },
    }
}

fn main() {}
