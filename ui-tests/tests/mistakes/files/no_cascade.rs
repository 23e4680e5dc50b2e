shader_embed::shader! {
    pub mod broken { frag: "shaders/wrong/in_macro.frag" }
    pub mod scene { vert: "shaders/scene.vert" }
}

use broken::{Material, bindings::ALBEDO};

struct Renderer {
    material: Material,
    light: broken::Light,
    camera: scene::Camera,
}

fn main() {
    let _ = (broken::FRAG.words(), ALBEDO.binding, broken::inputs::UV, broken::Light { range: 1.0 });
    let _ = (broken::Light::new(1.0), scene::VERT.words());
}
