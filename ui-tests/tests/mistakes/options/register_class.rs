static WORDS: &[u32] = shader_embed::include_shader!("shaders/scene.hlsl", stage: frag, shift: { x: 100 });

fn main() {}
