shader_embed::shader! {
    vulkan_version: "1.2",

    mod blur {
        comp: { src: "void main() {}" },
        custom_derives: [Hash],
    }
}

static WORDS: &[u32] = shader_embed::include_shader!("shaders/blur.comp", comp);

fn main() {}
