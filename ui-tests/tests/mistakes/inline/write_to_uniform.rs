shader_embed::shader! {
    mod example {
        comp: glsl! {
            #version 450
            layout(binding = 0) uniform Params { float time; } params;
            void main() { params.time = 0.0; }
        },
    }
}

fn main() {}
