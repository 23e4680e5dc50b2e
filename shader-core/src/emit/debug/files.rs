//! The names and the text of source files.

use std::path::{Component, Path};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use spirv::Op;

use super::DebugOp;
use crate::emit::{Emitter, Word, limits};

#[derive(Clone, Copy, Default)]
pub(super) struct File {
    /// The `OpString` of its path.
    pub(super) name: Word,
    /// Its `DebugSource`.
    pub(super) source: Word,
}

impl Emitter<'_> {
    /// The file that was given to the compiler.
    pub(super) fn main_file(&self) -> Option<usize> {
        let sources = &self.session.sources;
        let mut file = self.functions.items().iter().find_map(|function| sources.place(function.span))?.file;
        while let Some(include) = sources.place(sources.files()[file].included_at) {
            file = include.file;
        }
        Some(file)
    }

    /// Describes the shader's file and all that it includes, each once however often it is read.
    pub(super) fn describe_files(&mut self) {
        let files = self.session.sources.files();
        let (main_file, shader) = (self.debug.main_file, files[self.debug.main_file].shader);
        self.debug.files = vec![File::default(); files.len()];
        let mut known = FxHashMap::default();
        for position in main_file..files.len() {
            let file = &self.session.sources.files()[position];
            if position == main_file || file.shader == shader && file.included_at.start != 0 {
                let first = *known.entry(file.path.clone()).or_insert(position);
                self.debug.files[position] = self.file(first);
            }
        }
    }

    pub(super) fn file(&mut self, position: usize) -> File {
        if self.debug.files[position].name != 0 {
            return self.debug.files[position];
        }
        let files = self.session.sources.files();
        let text = Arc::clone(&files[position].text);
        let name = self.text(&portable_name(&files[position].path, &files[self.debug.main_file].path));
        let mut file = File { name, source: 0 };
        let (language, version) = self.language();
        let head = [language as u32, version, name];
        if self.debug.set != 0 && position == self.debug.main_file {
            self.sources.put(Op::Source, &head);
        }
        for (number, piece) in pieces(text.written()).into_iter().enumerate() {
            match (self.debug.set, number) {
                (0, 0) => self.sources.put_text(Op::Source, &head, piece.as_bytes()),
                (0, _) => self.sources.put_text(Op::SourceContinued, &[], piece.as_bytes()),
                _ => {
                    let piece = self.new_string(piece.as_bytes());
                    match number {
                        0 => file.source = self.describe(DebugOp::DebugSource, &[name, piece]),
                        _ => _ = self.describe(DebugOp::DebugSourceContinued, &[piece]),
                    }
                }
            }
        }
        self.debug.files[position] = file;
        file
    }

    fn new_string(&mut self, text: &[u8]) -> Word {
        let id = self.new_id();
        self.strings.put_text(Op::String, &[id], text);
        id
    }
}

/// `text` in pieces that each fit a string. They end with lines where they can.
fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while text.len() > limits::STRING_BYTES.most {
        let fitting = (0..=limits::STRING_BYTES.most).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        let (piece, rest) = text.split_at(text[..fitting].rfind('\n').map_or(fitting, |newline| newline + 1));
        pieces.push(piece);
        text = rest;
    }
    pieces.push(text);
    pieces
}

/// A name that is the same on every machine. An absolute path is told from the folder of the shader's own file.
fn portable_name(path: &Path, main_file: &Path) -> String {
    let mut parts: Vec<Component> = path.components().filter(|part| *part != Component::CurDir).collect();
    if path.has_root() {
        let folder: Vec<Component> = main_file.parent().into_iter().flat_map(Path::components).collect();
        let shared = parts.iter().zip(&folder).take_while(|(a, b)| a == b).count();
        parts = match folder[..shared].iter().any(|part| matches!(part, Component::Normal(_))) {
            true => {
                std::iter::repeat_n(Component::ParentDir, folder.len() - shared).chain(parts.drain(shared..)).collect()
            }
            false => parts.pop().into_iter().collect(),
        };
    }
    parts.iter().map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_absolute() {
        for (path, main_file, expected) in [
            ("shaders/./a.frag", "shaders/a.frag", "shaders/a.frag"),
            ("/home/me/shaders/a.frag", "/home/me/shaders/a.frag", "a.frag"),
            ("/home/me/include/b.h", "/home/me/shaders/a.frag", "../include/b.h"),
            ("/opt/sdk/b.h", "/home/me/a.frag", "b.h"),
            ("/opt/sdk/b.h", "a.frag", "b.h"),
        ] {
            assert_eq!(portable_name(Path::new(path), Path::new(main_file)), expected);
        }
    }

    #[test]
    fn long_text_is_cut_between_lines_or_else_characters() {
        for text in ["a line\n".repeat(30_000), "é".repeat(100_000)] {
            let pieces = pieces(&text);
            assert_eq!((pieces.len(), pieces.concat()), (4, text.clone()));
            assert!(pieces.iter().all(|piece| piece.len() <= 0xffff && piece.ends_with(['\n', 'é'])));
        }
    }
}
