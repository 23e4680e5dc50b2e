static WORDS: &[u32] = shader_embed::include_shader!("shaders/wrong/two_errors.frag");

fn main() {
    let _: usize = WORDS.len();
}
