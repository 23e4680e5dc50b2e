shader_embed::shader! {
    mod scene { frag: "shaders/scene.frag", bindings: { albedo: dynamic } }
}

fn main() {}
