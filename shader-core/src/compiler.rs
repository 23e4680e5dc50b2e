//! The way in: shaders and options go in, modules and diagnostics come out.

use std::path::PathBuf;

use crate::reflect::Interface;
use crate::{Diagnostic, Files, Options};

/// One shader to compile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shader {
    /// The file to read. With `text`, the name to show for it, whose folder `#include "…"` starts from.
    pub path: PathBuf,
    /// The source, if it is not to be read from `path`.
    pub text: Option<String>,
    /// How to compile it.
    pub options: Options,
}

impl Shader {
    /// The shader in a file. One whose name ends in `.spv` is a module built elsewhere, which is only described.
    pub fn from_file(path: impl Into<PathBuf>, options: Options) -> Self {
        Self { path: path.into(), text: None, options }
    }

    /// The shader in `text`, which messages call `name`.
    pub fn from_text(name: impl Into<PathBuf>, text: impl Into<String>, options: Options) -> Self {
        Self { path: name.into(), text: Some(text.into()), options }
    }
}

/// A compiled shader.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// The SPIR-V.
    pub words: Vec<u32>,
    /// What it shows to the application; empty from [`Compiler::compile_words`].
    pub interface: Interface,
}

/// What came of running the compiler.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<T> {
    /// The result, unless there was an error.
    pub value: Option<T>,
    /// The errors and warnings, shader by shader in the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// Each file that was read, once, in the order of reading. It is filled on failure too.
    pub files_read: Vec<PathBuf>,
    /// Each file that was looked for and not found. If one appears, the result may change.
    pub files_missed: Vec<PathBuf>,
}

/// The compiler. Keep one for each thread of a batch.
#[derive(Default)]
#[non_exhaustive]
pub struct Compiler {}

impl Compiler {
    /// A compiler. Making one costs nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles and links the stages of one pipeline, and gives a module for each, in the same order.
    pub fn compile(&mut self, _shaders: &[Shader], _files: &dyn Files) -> Outcome<Vec<Module>> {
        todo!()
    }

    /// Like [`compile`](Self::compile), without the work of describing the interfaces.
    pub fn compile_words(&mut self, _shaders: &[Shader], _files: &dyn Files) -> Outcome<Vec<Module>> {
        todo!()
    }

    /// The text of a shader after preprocessing.
    pub fn preprocess(&mut self, _shader: &Shader, _files: &dyn Files) -> Outcome<String> {
        todo!()
    }

    /// A shader's typed tree, for people to read. The form is not stable.
    pub fn dump_tree(&mut self, _shader: &Shader, _files: &dyn Files) -> Outcome<String> {
        todo!()
    }
}
