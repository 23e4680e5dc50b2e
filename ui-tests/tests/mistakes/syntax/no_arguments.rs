static WORDS: &[u32] = shader_embed::include_shader!();

fn main() {}
