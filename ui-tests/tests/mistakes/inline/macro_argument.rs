macro_rules! kernel {
    ($name:ident, $size:expr) => {
        shader_embed::shader! {
            mod $name {
                comp: glsl! {
                    #version 450
                    layout(local_size_x = $size) in;
                    void main() {}
                },
            }
        }
    };
}

kernel!(fine, 64);
kernel!(wrong, 1.5);

fn main() {}
