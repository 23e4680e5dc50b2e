static WORDS: &[u32] = shader_embed::include_shader!(concat!(env!("SHADER_FOLDER"), "/blur.comp"));

fn main() {}
