//! The items of one pipeline.

use super::{Error, Items, Options};

/// A compiled shader, with how to embed it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shader<'a> {
    /// Its words and interface. With [`Options::words_only`], the stage and the entry point are read from the words.
    pub module: &'a crate::Module,
    /// The name of its constant, if not that of its stage.
    pub name: Option<String>,
    /// A file that holds the words as little-endian bytes, for `include_bytes!`: absolute, or relative to the
    /// generated file. Without one, the words are written as a byte string.
    pub words_file: Option<String>,
}

impl<'a> Shader<'a> {
    /// A shader that is named after its stage and embedded as a byte string.
    pub fn new(module: &'a crate::Module) -> Self {
        Self { module, name: None, words_file: None }
    }
}

/// What came of [`generate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The items. They compile even if there are errors, so that no error leads to others.
    pub items: Items,
    /// What could not be done as asked.
    pub errors: Vec<Error>,
    /// The entries whose key names nothing here. An entry that applies to several modules is a mistake only if it is
    /// unmatched in all of them.
    pub unmatched: Vec<Error>,
}

/// Generates the items of the pipeline that `shaders` form.
pub fn generate(_shaders: &[Shader<'_>], _options: &Options) -> Generated {
    todo!()
}
