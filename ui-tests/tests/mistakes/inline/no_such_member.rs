shader_embed::shader! {
    mod example {
        vert: glsl! {
            #version 450
            layout(binding = 0) uniform Camera { mat4 viewProj; } camera;
            void main() { gl_Position = camera.view_proj[0]; }
        },
    }
}

fn main() {}
