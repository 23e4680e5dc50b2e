const PATH: &str = "shaders/blur.comp";
static WORDS: &[u32] = shader_embed::include_shader!(PATH);

fn main() {}
