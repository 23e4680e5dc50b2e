shader_embed::shader! {
    mod fill {
        define: { SIZE: "vec9(1)" },
        comp: glsl! {
            #version 450
            void main() { float size = SIZE.x; }
        },
    }
}

fn main() {}
