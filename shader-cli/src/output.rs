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
    // Renaming would put a plain file in the place of a device, a pipe or a link. Windows' `NUL` may have no metadata.
    let is_plain =
        fs::symlink_metadata(path).map_or_else(|error| error.kind() == ErrorKind::NotFound, |it| it.is_file());
    if !is_plain {
        return fs::write(path, bytes);
    }
    let draft = path.with_file_name(format!(".shadec-{}.tmp", std::process::id()));
    let result = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
    if result.is_err() {
        _ = fs::remove_file(&draft);
    }
    result
}
