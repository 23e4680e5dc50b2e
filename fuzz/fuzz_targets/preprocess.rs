//! Any bytes are preprocessed or refused, whether or not the compiler has kept their tokens.

#![no_main]

use std::path::Path;

use libfuzzer_sys::{Corpus, fuzz_crossover, fuzz_mutator, fuzz_target};
use shader_core::{Compiler, Options, Shader};

fuzz_target!(|input: &[u8]| -> Corpus { shader_fuzz::collecting(input, || preprocess_twice(input)) });
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { shader_fuzz::mutate(data, size, most, seed) });
fuzz_crossover!(|a: &[u8], b: &[u8], out: &mut [u8], seed: u32| { shader_fuzz::cross(a, b, out, seed) });

fn preprocess_twice(input: &[u8]) {
    // Every `#include` gives the second half, so it can include itself.
    let header = &input[input.len() / 2..];
    for name in ["input.frag", "input.hlsl"] {
        let files = |path: &Path| Ok(if path == Path::new(name) { input } else { header }.to_vec());
        let (shader, mut compiler) = (Shader::from_file(name, Options::default()), Compiler::new());
        let first = shader_fuzz::checked(compiler.preprocess(&shader, &files));
        assert_eq!(first, compiler.preprocess(&shader, &files).value, "a second run differs");
    }
}
