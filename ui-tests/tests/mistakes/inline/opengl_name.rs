shader_embed::shader! {
    mod example {
        vert: glsl! {
            #version 450
            void main() { gl_Position = vec4(gl_VertexID); }
        },
    }
}

fn main() {}
