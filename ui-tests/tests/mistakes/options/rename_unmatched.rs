shader_embed::shader! {
    rename: { Camra: View },
    mod blur { comp: "shaders/blur.comp" }
    mod scene { vert: "shaders/scene.vert" }
}

fn main() {
    let _ = scene::Camera::default();
}
