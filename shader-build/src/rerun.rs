//! Telling cargo when to run the build script again.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use shader_core::embed::Project;

use crate::product::Product;

/// The `cargo::` lines for a run over `dirs` that gave `products`.
pub(crate) fn instructions(project: &Project, dirs: &[PathBuf], products: &[Product]) -> String {
    // Cargo looks at all that is under a folder, and so notices added and deleted files.
    let folders: Vec<_> = dirs.iter().filter_map(|dir| project.file(&project.name(dir))).collect();
    let mut watched: BTreeSet<_> = folders.iter().cloned().collect();
    let inputs = products.iter().flat_map(|it| it.inputs.iter().map(|(name, _)| (name, !it.errors.is_empty())));
    for (name, has_failed) in inputs.collect::<BTreeSet<_>>() {
        let Some(file) = project.file(name).filter(|file| !folders.iter().any(|it| is_under(file, it))) else {
            continue;
        };
        // For a path that is not there, cargo runs the script on every build. That is right only until an error is cured.
        if has_failed || file.exists() {
            watched.insert(file);
        } else {
            watched.extend(folder_to_watch(project, &file));
        }
    }
    // What the script itself writes is always newer than its last start.
    watched.retain(|path| !project.out_dir.as_ref().is_some_and(|out_dir| path.starts_with(out_dir)));
    let lines: BTreeSet<_> =
        watched.iter().map(|path| line(path.strip_prefix(&project.crate_dir).unwrap_or(path))).collect();
    lines.into_iter().collect()
}

/// Whether `path` is certain to lie in `folder`.
pub(crate) fn is_under(path: &Path, folder: &Path) -> bool {
    path.strip_prefix(folder).is_ok_and(|rest| rest.components().all(|component| component != Component::ParentDir))
}

/// The folder in which `missing` would appear, unless the crate's sources or its output change it all the time.
fn folder_to_watch(project: &Project, missing: &Path) -> Option<PathBuf> {
    let folder = missing.ancestors().find(|folder| folder.is_dir())?;
    let real = folder.canonicalize().ok()?;
    let is_busy = [&project.crate_dir]
        .into_iter()
        .chain(&project.out_dir)
        .any(|busy| busy.canonicalize().is_ok_and(|busy| busy.starts_with(&real)));
    (!is_busy).then(|| folder.to_owned())
}

/// Cargo takes a line at a time and trims it. A path that would not survive that is watched through its folder.
fn line(path: &Path) -> String {
    let is_safe = |text: &&str| !text.contains(char::is_control) && text.trim() == *text;
    let text = path.ancestors().filter_map(Path::to_str).find(is_safe).filter(|text| !text.is_empty());
    format!("cargo::rerun-if-changed={}\n", text.unwrap_or("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_cannot_add_an_instruction() {
        assert_eq!(line("my shaders/a.frag".as_ref()), "cargo::rerun-if-changed=my shaders/a.frag\n");
        assert_eq!(line("lib/a\ncargo::rustc-cfg=b/c.h".as_ref()), "cargo::rerun-if-changed=lib\n");
        assert_eq!(line("a.h ".as_ref()), "cargo::rerun-if-changed=.\n");
    }
}
