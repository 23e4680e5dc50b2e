shader_embed::shader! {
    mod scene { vert: "shaders/scene.vert", vertex_formats: { inUv: unorm9x2 } }
}

fn main() {}
