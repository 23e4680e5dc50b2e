shader_embed::shader! {
    mod example {
        comp: glsl! {
            #version 450
            void main() { float3 up = float3(0, 1, 0); }
        },
    }
}

fn main() {}
