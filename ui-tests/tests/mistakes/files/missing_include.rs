static WORDS: &[u32] = shader_embed::include_shader!("shaders/wrong/missing_include.frag", include: ["shaders/lib"]);

fn main() {}
