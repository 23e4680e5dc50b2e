//! Writing files so that no reader ever sees half of one.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

/// How the name of a file ends until it is complete.
pub(crate) const UNFINISHED: &str = ".unfinished";

/// A build, as told apart from any other that may write the same file at the same time.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Writer<'a> {
    /// It holds the lock of this folder. So will the next build, which takes over the files that a killed one left.
    Locking(&'a Path),
    /// It has no lock, and goes by a random number: builds in two containers can have one process id.
    Unlocked(u64),
}

impl Writer<'_> {
    /// Makes `path` hold `bytes`. If it already does, it is not touched, so nothing that watches it rebuilds.
    pub(crate) fn write(self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut hasher = DefaultHasher::new();
        // Two threads may both have compiled the same words.
        (self, std::thread::current().id()).hash(&mut hasher);
        let mut temporary = path.as_os_str().to_owned();
        temporary.push(format!(".{:x}{UNFINISHED}", hasher.finish()));

        let is_same_length = fs::metadata(path).is_ok_and(|metadata| metadata.len() == bytes.len() as u64);
        if is_same_length && fs::read(path).is_ok_and(|present| present == bytes) {
            let _ = fs::remove_file(&temporary);
            return Ok(());
        }
        if let Some(folder) = path.parent().filter(|folder| !folder.is_dir()) {
            fs::create_dir_all(folder)?;
        }
        fs::write(&temporary, bytes).and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| {
            let _ = fs::remove_file(&temporary);
        })
    }
}
