shader_embed::shader! {
    target: "vulkan13",
    mod scene { vert: "shaders/scene.vert" }
    mod blur { comp: "shaders/blur.comp" }
}

fn main() {
    let _ = (scene::VERT, blur::COMP);
}
