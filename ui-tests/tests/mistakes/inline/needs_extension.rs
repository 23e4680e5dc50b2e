shader_embed::shader! {
    mod example {
        comp: glsl! {
            #version 450
            void main() { uint sum = subgroupAdd(1u); }
        },
    }
}

fn main() {}
