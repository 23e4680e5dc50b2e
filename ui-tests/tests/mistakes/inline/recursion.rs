shader_embed::shader! {
    mod example {
        comp: glsl! {
            #version 450
            int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
            void main() { factorial(3); }
        },
    }
}

fn main() {}
