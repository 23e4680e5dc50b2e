shader_embed::shader! {
    mod scene { frag: "shaders/scene.hlsl" }
}

fn main() {}
