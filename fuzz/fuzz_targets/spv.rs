//! Any bytes are refused as a `.spv` file, or come back as the same words.

#![no_main]

use std::path::Path;

use libfuzzer_sys::{Corpus, fuzz_target};
use shader_core::{Compiler, Options, Shader};

fuzz_target!(|input: &[u8]| -> Corpus { shader_fuzz::collecting(input, || read(input)) });

fn read(input: &[u8]) {
    let shader = Shader::from_file("input.spv", Options::default());
    let outcome = Compiler::new().compile(&[shader], &|_: &Path| Ok(input.to_vec()));
    if let Some(modules) = shader_fuzz::checked(outcome) {
        let words = || modules[0].words.iter();
        let is_input = |bytes: fn(u32) -> [u8; 4]| words().flat_map(|&word| bytes(word)).eq(input.iter().copied());
        assert!(is_input(u32::to_le_bytes) || is_input(u32::to_be_bytes), "the module was changed");
    }
}
