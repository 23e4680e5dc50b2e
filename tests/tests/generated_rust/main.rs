//! The text of `shader_core::bindings`, as a build script includes it, before rustc, clippy and rustdoc.

mod layouts;
mod lints;
mod mistakes;
mod precompiled;
mod random_blocks;
mod toolchain;
mod variants;
mod words;

use shader_core::bindings::{self, Generated, Module, Options, Rust};
use shader_core::{Shader, Target};

/// Compiles a pipeline of shaders, each given by its file name and its text after `#version`.
#[track_caller]
fn compile(sources: &[(&str, &str)], defines: &[(&str, &str)]) -> Vec<shader_core::Module> {
    let mut options = shader_core::Options::default();
    options.target = Target::Vulkan1_2;
    options.defines = entries(defines);
    let shader =
        |&(name, text): &(&str, &str)| Shader::from_text(name, format!("#version 460\n{text}"), options.clone());
    let outcome = shader_tests::compile_with(&sources.iter().map(shader).collect::<Vec<_>>(), &shader_tests::read_file);
    outcome.value.unwrap_or_else(|| panic!("{}", outcome.diagnostics[0]))
}

fn generate(modules: &[shader_core::Module], options: &Options) -> Generated {
    bindings::generate(&modules.iter().map(bindings::Shader::new).collect::<Vec<_>>(), options)
}

/// The text of one module `m`.
#[track_caller]
fn to_text(generated: Generated) -> String {
    assert_eq!((&generated.errors, &generated.unmatched), (&vec![], &vec![]));
    to_text_despite_errors(generated)
}

fn to_text_despite_errors(generated: Generated) -> String {
    let mut module = Module::new("m", generated.items);
    module.attributes.push("#[doc = \"A pipeline.\"]".to_owned());
    Rust::new(&[module]).to_text("::embed")
}

fn entries(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect()
}
