//! The interface that the compiler reports: by itself, against glslc, and against what a `.spv` file gives.

mod describe;
mod like_glslc;
mod limits;
mod outline;
mod precompiled;

use std::path::Path;

use shader_core::reflect::Interface;
use shader_core::{Compiler, Module, Options, Outcome, Shader};

/// Runs a pipeline in which every file that is read holds `bytes`.
fn compile_beside(shaders: &[Shader], bytes: &[u8]) -> Outcome<Vec<Module>> {
    Compiler::new().compile(shaders, &|_: &Path| Ok(bytes.to_vec()))
}

fn read_module(bytes: &[u8]) -> Outcome<Vec<Module>> {
    compile_beside(&[Shader::from_file("module.spv", Options::default())], bytes)
}

fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[track_caller]
fn interface_of(words: &[u32]) -> Interface {
    let outcome = read_module(&to_bytes(words));
    outcome.value.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)).remove(0).interface
}

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}
