//! A problem as the caller sees it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::render::render;
use crate::source::Text;

/// Whether a [`Diagnostic`] stops the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// No module is made.
    Error,
    /// The module is made all the same.
    Warning,
}

/// A place in a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file, as it was named to the compiler or by `#line`.
    pub path: PathBuf,
    /// The line, from 1, as `#line` counts it.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// The bytes meant, in the file's text as UTF-8.
    pub bytes: Range<usize>,
    pub(super) excerpt: Excerpt,
}

/// What it takes to show a [`Location`]. It is apart from the public fields, which a caller may change.
#[derive(Clone)]
pub(super) struct Excerpt {
    pub(super) text: Arc<Text>,
    pub(super) bytes: Range<usize>,
}

impl Eq for Excerpt {}
impl PartialEq for Excerpt {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl std::fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text.written()[self.bytes.clone()].fmt(f)
    }
}

/// Shows `path:line:column`.
impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}

/// An error or a warning about a shader. `Display` shows it as rustc would, with the source lines.
///
/// ```
/// # #[cfg(feature = "glsl")] {
/// # use shader_core::{Compiler, Options, Shader};
/// let shader = Shader::from_text("a.comp", "#version 450\nvoid main() { count++; }", Options::default());
/// let outcome = Compiler::new().compile(&[shader], &|path: &std::path::Path| std::fs::read(path));
/// let error = &outcome.diagnostics[0];
/// assert_eq!(error.message, "`count` is not declared");
/// assert_eq!(error.location.as_ref().unwrap().to_string(), "a.comp:2:15");
/// # }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the compilation.
    pub severity: Severity,
    /// The position of the shader in the pipeline.
    pub shader: usize,
    /// One line that says what is wrong.
    pub message: String,
    /// Where it is. Inside a macro, that is where the outermost macro was used.
    pub location: Option<Location>,
    /// Words about this place or about others that matter.
    pub labels: Vec<(Location, String)>,
    /// The macros that it lies in, outermost first: the place in each one's definition, and its name.
    /// Of a long chain only the ends are kept.
    pub expansions: Vec<(Location, String)>,
    /// The `#include` directives that lead to it, innermost first. Of a long chain only the ends are kept.
    pub included_from: Vec<Location>,
    /// Facts that explain it.
    pub notes: Vec<String>,
    /// What to do about it.
    pub helps: Vec<String>,
    /// Shown in place of a location.
    pub(super) shader_path: PathBuf,
}

impl Diagnostic {
    /// What follows the line with the message: `--> path:line:column`, the source lines, the chain of includes and
    /// expansions, notes and help.
    #[doc(hidden)]
    pub fn details(&self) -> String {
        render(self, false).split_once('\n').map(|(_, details)| details.to_owned()).unwrap_or_default()
    }

    /// Rewrites every path that it shows, except those that its messages quote.
    ///
    /// ```
    /// # use std::path::Path;
    /// # use shader_core::{Compiler, Options, Shader};
    /// let shader = Shader::from_text("a.comp", "#error unfinished", Options::default());
    /// let mut error = Compiler::new().preprocess(&shader, &|path: &Path| std::fs::read(path)).diagnostics.remove(0);
    /// error.map_paths(|path| Path::new("assets").join(path));
    /// assert_eq!(error.location.unwrap().path, Path::new("assets/a.comp"));
    /// ```
    pub fn map_paths(&mut self, map: impl Fn(&Path) -> PathBuf) {
        let labelled = self.labels.iter_mut().chain(&mut self.expansions).map(|(location, _)| location);
        for location in labelled.chain(&mut self.location).chain(&mut self.included_from) {
            location.path = map(&location.path);
        }
        self.shader_path = map(&self.shader_path);
    }

    /// What `Display` shows, with the colours of a terminal.
    pub fn to_colored_string(&self) -> String {
        render(self, true)
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&render(self, false))
    }
}

impl std::error::Error for Diagnostic {}
