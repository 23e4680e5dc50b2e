shader_embed::shader! {
    mod example {
        vert: glsl! {
            #version 450
            layout(location = 0) in vec3 position;
            void main() { gl_Position = mat4(1) * position; }
        },
    }
}

fn main() {}
