//! What went wrong in a build.

use std::fmt;
use std::io;
use std::path::Path;

/// The errors of one run: in shaders, in the options, or in writing the output. `Display` shows them all.
///
/// ```no_run
/// if let Err(error) = shader_build::Build::new().dir("shaders").try_compile() {
///     eprintln!("{error}\n{} errors in all", error.messages().len());
///     std::process::exit(1);
/// }
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    pub(crate) messages: Vec<String>,
}

impl Error {
    /// Each error: a line that says what is wrong, and then, for one in a shader, `--> path:line:column`, the source
    /// and any help.
    pub fn messages(&self) -> impl ExactSizeIterator<Item = &str> {
        self.messages.iter().map(String::as_str)
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { messages: vec![message.into()] }
    }

    pub(crate) fn writing(path: &Path, cause: &io::Error) -> Self {
        Self::new(format!("cannot write `{}`: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}", self.messages.join("\n\nerror: "))
    }
}

/// The same as `Display`, because this is what `unwrap` and a `main` that returns an error print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
