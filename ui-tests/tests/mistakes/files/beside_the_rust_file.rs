static WORDS: &[u32] = shader_embed::include_shader!("../shaders/blur.comp");

fn main() {}
