static WORDS: &[u32] = shader_embed::include_shader!("shaders/blur.comp", define: { A: 1 B: 2 });

fn main() {}
