//! The compiler's only view of the outside.

use std::ffi::OsString;
use std::path::Path;

/// Where the compiler gets files from. It does no I/O of its own.
///
/// Any `Fn(&Path) -> io::Result<Vec<u8>>` is one, such as `|path: &Path| std::fs::read(path)`.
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
