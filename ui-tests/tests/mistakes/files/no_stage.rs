static WORDS: &[u32] = shader_embed::include_shader!("shaders/wrong/no_stage.glsl");

fn main() {}
