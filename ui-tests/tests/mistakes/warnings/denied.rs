static WORDS: &[u32] = shader_embed::include_shader!("shaders/wrong/uninitialised.frag", warnings: deny);

fn main() {}
