static WORDS: &[u32] = shader_embed::include_shader!("shaders/scene.hlsl", entry: "PSMain");

fn main() {}
