static WORDS: &[u32] = shader_embed::include_shader!("shaders/wrong/includes.frag");

fn main() {}
