//! Writing files so that no reader ever sees half of one.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

/// How the name of a file ends until it is complete.
pub(crate) const UNFINISHED: &str = ".unfinished";

/// Makes `path` hold `bytes`. If it already does, it is not touched, so nothing that watches it rebuilds.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_same_length = fs::metadata(path).is_ok_and(|metadata| metadata.len() == bytes.len() as u64);
    if is_same_length && fs::read(path).is_ok_and(|present| present == bytes) {
        return Ok(());
    }
    if let Some(folder) = path.parent().filter(|folder| !folder.is_dir()) {
        fs::create_dir_all(folder)?;
    }
    let mut temporary = path.as_os_str().to_owned();
    temporary.push(format!(".{:x}{UNFINISHED}", writer()));
    fs::write(&temporary, bytes).and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| {
        let _ = fs::remove_file(&temporary);
    })
}

/// Tells apart those who write at once, since builds into one `OUT_DIR` take turns. It is the same in the next build,
/// which so takes over the unfinished file that a killed one left.
fn writer() -> u64 {
    let mut hasher = DefaultHasher::new();
    (std::env::var_os("OUT_DIR"), std::thread::current().id()).hash(&mut hasher);
    hasher.finish()
}
