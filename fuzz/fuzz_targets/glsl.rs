//! Any text is refused as GLSL, or gives valid modules at each level of optimisation.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_crossover, fuzz_mutator, fuzz_target};
use shader_core::Language;

fuzz_target!(|input: &[u8]| -> Corpus {
    shader_fuzz::collecting(input, || shader_fuzz::compile(input, Language::Glsl))
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { shader_fuzz::mutate(data, size, most, seed) });
fuzz_crossover!(|a: &[u8], b: &[u8], out: &mut [u8], seed: u32| { shader_fuzz::cross(a, b, out, seed) });
