//! The compiler's only view of the outside.

use std::ffi::OsString;
use std::path::Path;

/// Where the compiler gets files from. It does no I/O of its own.
///
/// Any `Fn(&Path) -> io::Result<Vec<u8>>` is one, such as `|path: &Path| std::fs::read(path)`.
///
/// ```
/// use std::io::ErrorKind;
/// use std::path::Path;
///
/// use shader_core::{Compiler, Options, Shader};
///
/// let in_memory = |path: &Path| match path.to_str() {
///     Some("limits.h") => Ok(b"#define TILE 16".to_vec()),
///     _ => Err(ErrorKind::NotFound.into()),
/// };
/// let shader = Shader::from_text("a.comp", "#include \"limits.h\"\nfloat tile[TILE];", Options::default());
/// let outcome = Compiler::new().preprocess(&shader, &in_memory);
/// assert!(outcome.value.unwrap().contains("float tile[16];"));
/// assert_eq!(outcome.files_read, [Path::new("limits.h")]);
/// ```
pub trait Files: Sync {
    /// The bytes of the file at `path`. On [`std::io::ErrorKind::NotFound`], `#include` tries the next folder.
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>>;

    /// The names of the files and folders in `folder`, which is `.` for the current one.
    ///
    /// It is asked only after a file was not found, so that the error can name one that differs in letter case.
    fn list(&self, folder: &Path) -> Vec<OsString> {
        let _ = folder;
        Vec::new()
    }
}

impl<F: Fn(&Path) -> std::io::Result<Vec<u8>> + Sync> Files for F {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self(path)
    }
}
