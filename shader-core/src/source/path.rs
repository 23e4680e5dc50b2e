//! Paths, by their text alone.

use std::path::{Component, Path, PathBuf};

/// `path` without `.`, and without each `..` that only leaves a folder which it has just entered.
pub(crate) fn without_detours(path: &Path) -> PathBuf {
    let mut plain = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(component),
        }
    }
    plain
}
