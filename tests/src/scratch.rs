//! Folders for tests that need real files.

use std::path::{Path, PathBuf};

/// An empty folder outside the checkout, which is removed on drop unless the test is failing.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// A new folder whose name starts with `name`.
    pub fn new(name: &str) -> Self {
        Self(tempfile::Builder::new().prefix(&format!("{name}-")).tempdir().expect("a scratch folder"))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file inside it, with any folders on the way, and gives its full path.
    pub fn write(&self, relative: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(relative);
        std::fs::create_dir_all(path.parent().expect("a file name")).expect("a folder in the scratch folder");
        std::fs::write(&path, contents).expect("a file in the scratch folder");
        path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.disable_cleanup(true);
            eprintln!("the test's files are kept in {}", self.path().display());
        }
    }
}
