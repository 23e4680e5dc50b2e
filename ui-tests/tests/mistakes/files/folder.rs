static WORDS: &[u32] = shader_embed::include_shader!("shaders", stage: comp);

fn main() {}
