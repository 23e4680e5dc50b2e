static WORDS: &[u32] = shader_embed::include_shader!("shaders/blur.comp", target = "vulkan1.3");

fn main() {}
