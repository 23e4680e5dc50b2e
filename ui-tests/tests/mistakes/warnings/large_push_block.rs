shader_embed::shader! {
    mod skin {
        vert: glsl! {
            #version 450
            layout(push_constant) uniform Push { mat4 bones[3]; } push;
            void main() { gl_Position = push.bones[2][0]; }
        },
    }
}

compile_error!("only a failing build has a snapshot");

fn main() {}
