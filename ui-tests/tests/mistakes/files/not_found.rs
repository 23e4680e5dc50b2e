static WORDS: &[u32] = shader_embed::include_shader!("shaders/blurr.comp");

fn main() {}
