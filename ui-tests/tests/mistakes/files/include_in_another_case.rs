static WORDS: &[u32] = shader_embed::include_shader!("shaders/wrong/include_case.frag");

fn main() {}
