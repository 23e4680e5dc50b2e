//! The way in: shaders and options go in, modules and diagnostics come out.

mod guard;
mod run;
mod validate;

pub(crate) use guard::panic_message;

use std::path::PathBuf;

use crate::preprocess::HeaderCache;
use crate::reflect::Interface;
use crate::{Diagnostic, Files, Language, Options};

/// One shader to compile.
///
/// ```
/// use shader_core::{Language, Options, Shader};
///
/// assert_eq!(Shader::from_file("shaders/lit.hlsl", Options::default()).language(), Language::Hlsl);
/// assert_eq!(Shader::from_text("fill.comp", "void main() {}", Options::default()).language(), Language::Glsl);
/// ```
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

    /// The language that it is compiled as: that of its options, else that of its name.
    pub fn language(&self) -> Language {
        self.options.language.unwrap_or(if self.has_extension("hlsl") { Language::Hlsl } else { Language::Glsl })
    }

    fn is_precompiled(&self) -> bool {
        self.text.is_none() && self.has_extension("spv")
    }

    fn has_extension(&self, extension: &str) -> bool {
        let (path, extension) = (self.path.as_os_str().as_encoded_bytes(), extension.as_bytes());
        let parts = path.split_at_checked(path.len().wrapping_sub(extension.len()));
        matches!(parts, Some(([.., b'.'], end)) if end.eq_ignore_ascii_case(extension))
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

/// The compiler. Keep one for each thread of a batch: it remembers the tokens of headers, by their contents and
/// within a bound.
///
/// Whatever the input, its methods return: they need at most 512 KiB of the caller's stack, and a panic becomes a
/// [`Diagnostic`].
///
/// ```
/// use std::path::Path;
///
/// use shader_core::{Compiler, Options, Shader};
///
/// let shader = Shader::from_text("a.comp", "#version 450\nvoid main() {}", Options::default());
/// let outcome = Compiler::new().compile(&[shader], &|path: &Path| std::fs::read(path));
/// # #[cfg(feature = "glsl")]
/// assert_eq!(outcome.value.unwrap()[0].words[0], 0x0723_0203);
/// ```
#[derive(Default)]
pub struct Compiler {
    headers: HeaderCache,
}

impl Compiler {
    /// A compiler. Making one costs nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles and links the stages of one pipeline, and gives a module for each, in the same order.
    ///
    /// ```
    /// # #[cfg(feature = "glsl")] {
    /// # use shader_core::{Compiler, Options, Shader};
    /// let vert = "#version 450\nlayout(location = 0) out vec2 uv;\nvoid main() { uv = vec2(0); }";
    /// let frag = "#version 450\nlayout(location = 1) in vec2 uv;\nvoid main() { if (uv.x < 0) discard; }";
    /// let shaders = [("a.vert", vert), ("a.frag", frag)].map(|(name, text)| Shader::from_text(name, text, Options::default()));
    /// let outcome = Compiler::new().compile(&shaders, &|path: &std::path::Path| std::fs::read(path));
    /// // Nothing feeds location 1 of the second shader.
    /// assert!(outcome.value.is_none());
    /// assert_eq!(outcome.diagnostics[0].shader, 1);
    /// # }
    /// ```
    pub fn compile(&mut self, shaders: &[Shader], files: &dyn Files) -> Outcome<Vec<Module>> {
        guard::run(&mut self.headers, shaders, files, &|run| run.compile(true))
    }

    /// Like [`compile`](Self::compile), without the work of describing the interfaces.
    ///
    /// ```
    /// # #[cfg(feature = "hlsl")] {
    /// # use shader_core::{Compiler, Options, Shader};
    /// let shader = Shader::from_text("fill.hlsl", "[numthreads(8, 8, 1)] void main() {}", Options::default());
    /// let outcome = Compiler::new().compile_words(&[shader], &|path: &std::path::Path| std::fs::read(path));
    /// assert_eq!(outcome.value.unwrap()[0].words[0], 0x0723_0203);
    /// # }
    /// ```
    pub fn compile_words(&mut self, shaders: &[Shader], files: &dyn Files) -> Outcome<Vec<Module>> {
        guard::run(&mut self.headers, shaders, files, &|run| run.compile(false))
    }

    /// The text of a shader after preprocessing. `#line` directives keep each line under its own file and number.
    ///
    /// ```
    /// # use shader_core::{Compiler, Options, Shader};
    /// let shader = Shader::from_text("a.frag", "#define N 4\nfloat a[N];", Options::default());
    /// let outcome = Compiler::new().preprocess(&shader, &|path: &std::path::Path| std::fs::read(path));
    /// assert_eq!(outcome.value.unwrap(), "\nfloat a[4];\n");
    /// ```
    pub fn preprocess(&mut self, shader: &Shader, files: &dyn Files) -> Outcome<String> {
        guard::run(&mut self.headers, std::slice::from_ref(shader), files, &|run| Ok(run.preprocessed_text()))
    }

    /// A shader's typed tree, for people to read. The form is not stable.
    #[doc(hidden)]
    pub fn dump_tree(&mut self, shader: &Shader, files: &dyn Files) -> Outcome<String> {
        guard::run(&mut self.headers, std::slice::from_ref(shader), files, &|run| run.tree_text())
    }
}

impl std::fmt::Debug for Compiler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Compiler").finish_non_exhaustive()
    }
}
