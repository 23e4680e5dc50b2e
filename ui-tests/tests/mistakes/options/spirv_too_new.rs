shader_embed::shader! {
    spirv: "1.6",
    mod scene { vert: "shaders/scene.vert", frag: "shaders/scene.frag" }
}

fn main() {}
