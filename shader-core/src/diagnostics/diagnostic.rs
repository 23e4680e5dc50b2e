//! A problem as the caller sees it.

use std::ops::Range;
use std::path::PathBuf;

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
}

/// An error or a warning about a shader. `Display` shows it as rustc would, with the source lines.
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
    /// Facts that explain it.
    pub notes: Vec<String>,
    /// What to do about it.
    pub helps: Vec<String>,
}

impl Diagnostic {
    /// What follows the line with the message: `--> path:line:column`, the source lines, the chain of includes and
    /// expansions, notes and help.
    pub fn details(&self) -> String {
        todo!()
    }

    /// What `Display` shows, with the colours of a terminal.
    pub fn to_colored_string(&self) -> String {
        todo!()
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, _f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        todo!()
    }
}

impl std::error::Error for Diagnostic {}
