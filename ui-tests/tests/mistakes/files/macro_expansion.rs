static WORDS: &[u32] = shader_embed::include_shader!("shaders/wrong/in_macro.frag");

fn main() {}
