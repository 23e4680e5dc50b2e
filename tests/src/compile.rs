//! Compiling in a test, with every module validated.

use std::path::Path;

use shader_core::{Compiler, Files, Module, Optimize, Options, Outcome, Shader};

use crate::validate;

/// The optimisation levels. A shader must compute the same at each.
pub const LEVELS: [Optimize; 3] = [Optimize::None, Optimize::Performance, Optimize::Size];

/// The real file system, as [`Files`].
pub fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    std::fs::read(path)
}

/// Compiles one shader, whose `name` gives the stage and language. Panics on an error or an invalid module.
#[track_caller]
pub fn compile(name: &str, text: &str, options: Options) -> Module {
    let outcome = compile_with(&[Shader::from_text(name, text, options)], &read_file);
    let Some(mut modules) = outcome.value else {
        panic!(
            "{name} does not compile:\n{}",
            outcome.diagnostics.iter().map(|d| format!("{d}\n")).collect::<String>()
        );
    };
    modules.remove(0)
}

/// Compiles a pipeline, which may fail. Panics on an invalid module.
#[track_caller]
pub fn compile_with(shaders: &[Shader], files: &dyn Files) -> Outcome<Vec<Module>> {
    let outcome = Compiler::new().compile(shaders, files);
    for (module, shader) in outcome.value.iter().flatten().zip(shaders) {
        validate(&module.words, shader.options.target);
    }
    outcome
}
