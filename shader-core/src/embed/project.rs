//! The three forms of a path: the name that the compiler sees, the file on disk, and what a message shows.

use std::path::{Component, Path, PathBuf};

use crate::source::without_detours;

/// Stands for cargo's output folder, whose real path differs from one machine and profile to the next.
const OUT_DIR: &str = "$OUT_DIR";

/// The folder that holds the headers given as text.
pub const HEADERS: &str = "<headers>";

/// Where a crate lies. The compiler sees only names relative to it, so no module depends on that.
#[derive(Clone, Debug, Default)]
pub struct Project {
    /// The folder of `Cargo.toml`.
    pub crate_dir: PathBuf,
    /// Cargo's output folder for the crate, if it has a build script.
    pub out_dir: Option<PathBuf>,
    /// The folder that rustc's own messages start from: the root of the workspace.
    pub workspace_dir: PathBuf,
}

impl Project {
    /// The compiler's name for a path that the user wrote.
    pub fn name(&self, path: &Path) -> PathBuf {
        if path.is_relative() {
            return with_slashes(path.components().filter(|component| *component != Component::CurDir).collect());
        }
        let path = without_detours(path);
        let name = match self.out_dir.as_ref().and_then(|out_dir| path.strip_prefix(out_dir).ok()) {
            Some(rest) => Path::new(OUT_DIR).join(rest),
            None => relative(&path, &without_detours(&self.crate_dir)),
        };
        with_slashes(name)
    }

    /// The file on disk that has this name, unless it is a text that the user gave.
    pub fn file(&self, name: &Path) -> Option<PathBuf> {
        if name.as_os_str().as_encoded_bytes().starts_with(b"<") {
            return None;
        }
        Some(match (name.strip_prefix(OUT_DIR), &self.out_dir) {
            (Ok(rest), Some(out_dir)) => out_dir.join(rest),
            _ => {
                // Leading `..`s undo the crate's path as it is spelled. Any later one may follow a symbolic link.
                let ups = name.components().take_while(|component| *component == Component::ParentDir).count();
                let start = without_detours(&self.crate_dir.join(name.components().take(ups).collect::<PathBuf>()));
                start.components().chain(name.components().skip(ups).filter(|it| *it != Component::CurDir)).collect()
            }
        })
    }

    /// The path that an editor or a terminal can follow to the file with this name.
    pub fn shown(&self, name: &Path) -> PathBuf {
        self.file(name).map_or_else(
            || name.to_owned(),
            |file| with_slashes(relative(&without_detours(&file), &self.workspace_dir)),
        )
    }
}

/// A path as text, the same on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn with_slashes(path: PathBuf) -> PathBuf {
    if std::path::MAIN_SEPARATOR == '/' || path.is_absolute() { path } else { slashed(&path).into() }
}

/// The way from `base` to `path`, or `path` itself if there is none, as between two drives.
fn relative(path: &Path, base: &Path) -> PathBuf {
    let common = path.components().zip(base.components()).take_while(|(a, b)| a == b).count();
    if common == 0 {
        return path.to_owned();
    }
    base.components().skip(common).map(|_| Component::ParentDir).chain(path.components().skip(common)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project() -> Project {
        Project { crate_dir: "/w/app".into(), out_dir: Some("/w/target/out".into()), workspace_dir: "/w".into() }
    }

    #[test]
    fn each_path_has_a_relative_name_that_leads_back_to_it() {
        for (written, name, file, shown) in [
            ("./s/a.frag", "s/a.frag", "/w/app/s/a.frag", "app/s/a.frag"),
            ("/w/app/s/../a.frag", "a.frag", "/w/app/a.frag", "app/a.frag"),
            ("../lib/a.frag", "../lib/a.frag", "/w/lib/a.frag", "lib/a.frag"),
            ("/usr/a.frag", "../../usr/a.frag", "/usr/a.frag", "../usr/a.frag"),
            ("/w/target/out/a.frag", "$OUT_DIR/a.frag", "/w/target/out/a.frag", "target/out/a.frag"),
        ] {
            assert_eq!(project().name(written.as_ref()), Path::new(name));
            assert_eq!(project().file(name.as_ref()), Some(file.into()));
            assert_eq!(project().shown(name.as_ref()), Path::new(shown));
        }
    }

    #[test]
    fn texts_have_no_file() {
        let name = Path::new(HEADERS).join("a.h");
        assert_eq!((project().file(&name), project().shown(&name)), (None, name));
    }
}
