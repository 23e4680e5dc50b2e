//! The forms that a module is written in, and writing so that no reader sees half a file.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::assembly::disassemble;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WordFormat {
    Binary,
    /// A C initializer.
    C,
    /// What is between the braces of that.
    Numbers,
    Assembly,
}

impl WordFormat {
    pub(crate) fn extension(self) -> &'static str {
        if self == Self::Assembly { "spvasm" } else { "spv" }
    }

    pub(crate) fn encode(self, words: &[u32]) -> Result<Vec<u8>, String> {
        let text = match self {
            Self::Binary => return Ok(words.iter().flat_map(|word| word.to_le_bytes()).collect()),
            Self::C => format!("{{{}}}", numbers(words)),
            Self::Numbers => numbers(words),
            Self::Assembly => disassemble(words)?,
        };
        Ok((text + "\n").into_bytes())
    }
}

fn numbers(words: &[u32]) -> String {
    let line = |words: &[u32]| words.iter().map(|word| format!("{word:#010x}")).collect::<Vec<_>>().join(",");
    words.chunks(4).map(line).collect::<Vec<_>>().join(",\n")
}

pub(crate) enum Destination {
    StandardOutput,
    File(PathBuf),
}

impl Destination {
    /// The file at `path`, or standard output for `-`.
    pub(crate) fn new(path: &Path) -> Self {
        if path == Path::new("-") { Self::StandardOutput } else { Self::File(path.to_owned()) }
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), String> {
        match self {
            Self::File(path) => {
                replace(path, bytes).map_err(|error| format!("cannot write `{}`: {error}", path.display()))
            }
            Self::StandardOutput => match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
                // A reader such as `head` may have seen enough.
                Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
                _ => Ok(()),
            },
        }
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(path) = replaceable(path) else { return fs::write(path, bytes) };
    let (draft, mut file) = new_draft(&path)?;
    let written = file.write_all(bytes);
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
}

/// The plain file that `path` is, links to, or would be. Renaming must not put one in the place of a device or a pipe.
fn replaceable(path: &Path) -> Option<PathBuf> {
    match fs::symlink_metadata(path) {
        // Such as `/dev/stdout`, which stands for a file that someone holds open.
        Ok(link) if link.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc")) => None,
        Ok(link) if link.is_symlink() => fs::canonicalize(path).ok().filter(|file| file.is_file()),
        Ok(file) => file.is_file().then(|| path.to_owned()),
        // Windows' `NUL` may have no metadata.
        Err(error) => (error.kind() == ErrorKind::NotFound).then(|| path.to_owned()),
    }
}

/// A file beside `path` that is this run's alone. Runs in two containers can share a folder and a process id.
fn new_draft(path: &Path) -> io::Result<(PathBuf, fs::File)> {
    let mut attempt = 0_u64;
    loop {
        let draft = path.with_file_name(format!(".shadec-{}-{attempt}.tmp", std::process::id()));
        match fs::File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => attempt += 1,
            result => return result.map(|file| (draft, file)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draft_of_another_run_with_the_same_process_id_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (other, mut file) = new_draft(&folder.path().join("other.spv")).unwrap();
        file.write_all(b"other").unwrap();
        replace(&folder.path().join("own.spv"), b"own").unwrap();
        assert_eq!(fs::read(folder.path().join("own.spv")).unwrap(), b"own");
        assert_eq!(fs::read(other).unwrap(), b"other");
    }
}
