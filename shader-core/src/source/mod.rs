//! Source files, and spans that survive inclusion and macro expansion.
//!
//! All text of a compilation shares one range of 32-bit positions: each file gets a stretch of the lower half, and
//! each macro expansion a stretch of the upper half that mirrors the macro's definition. So a [`Span`] is two
//! numbers, joining two spans costs nothing, and only a diagnostic pays for finding out where one lies.
//!
//! A token that comes from a macro's argument keeps the span that it had, so messages point at the argument.

mod comments;
mod continuation;
mod decode;
mod files;
mod locate;
mod path;
mod scan;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use decode::decode;
pub use files::Files;
pub(crate) use locate::Place;
pub(crate) use path::without_detours;
pub(crate) use scan::find_byte;
pub(crate) use text::Text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::symbol::Symbol;

/// From one position up to another. The two ends may lie in different files or expansions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// No place at all: position zero belongs to no file.
    pub(crate) const NONE: Self = Self { start: 0, end: 0 };

    /// From the start of `self` to the end of `last`.
    #[inline(always)]
    pub(crate) const fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

const FIRST_EXPANSION: u32 = 1 << 31;

/// One reading of a file. A header that is included twice is two of these, with one [`Text`].
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) text: Arc<Text>,
    /// The position in the pipeline of the shader that it belongs to.
    pub(crate) shader: usize,
    /// The `#include` that brought it in, or [`Span::NONE`].
    pub(crate) included_at: Span,
    /// The position of its first byte.
    start: u32,
    renumberings: Vec<Renumbering>,
}

/// The effect of a `#line`.
struct Renumbering {
    /// The first line that it applies to, counted from 0.
    from: usize,
    number: u32,
    path: Option<Arc<Path>>,
}

/// One use of a macro.
struct Expansion {
    /// The position that stands for the first byte of the macro's replacement.
    start: u32,
    /// Where that byte is written.
    definition: u32,
    /// The macro's name and arguments. Both ends are lower than `start`.
    call: Span,
    name: Symbol,
}

/// The files and expansions of a compilation.
#[derive(Default)]
pub(crate) struct Sources {
    files: Vec<File>,
    expansions: Vec<Expansion>,
    file_positions: u32,
    expansion_positions: u32,
}

impl Sources {
    /// Every file, in the order of opening.
    pub(crate) fn files(&self) -> &[File] {
        &self.files
    }

    /// Gives a file its stretch, and returns the position of its first byte. `None` if the positions are used up.
    pub(crate) fn add_file(&mut self, path: PathBuf, text: Arc<Text>, shader: usize, included_at: Span) -> Option<u32> {
        let start = self.file_positions + 1;
        let end = start as usize + text.terminated().len();
        if end >= FIRST_EXPANSION as usize {
            return None;
        }
        self.file_positions = end as u32;
        self.files.push(File { path, text, shader, included_at, start, renumberings: Vec::new() });
        Some(start)
    }

    /// Gives one use of a macro its stretch, and returns what to add to the positions of the `replacement`.
    /// `None` if the positions are used up.
    pub(crate) fn add_expansion(&mut self, name: Symbol, replacement: Span, call: Span) -> Option<u32> {
        let start = FIRST_EXPANSION + self.expansion_positions;
        let used = self.expansion_positions + (replacement.end - replacement.start) + 1;
        if used >= FIRST_EXPANSION {
            return None;
        }
        self.expansion_positions = used;
        self.expansions.push(Expansion { start, definition: replacement.start, call, name });
        Some(start - replacement.start)
    }

    /// Makes `number` that of the line after `directive`, and `path`, if given, the file's name from there on.
    pub(crate) fn renumber(&mut self, directive: Span, number: u32, path: Option<&Path>) {
        let Some(place) = self.place(directive) else { return };
        let file = &mut self.files[place.file];
        let path = path.map(Arc::from).or_else(|| file.renumberings.last()?.path.clone());
        file.renumberings.push(Renumbering { from: file.text.line_of(place.end) + 1, number, path });
    }

    /// The text of `span`, with macros as they were written. Empty for [`Span::NONE`].
    pub(crate) fn text(&self, span: Span) -> &str {
        self.place(span).map_or("", |place| &self.files[place.file].text.written()[place.start..place.end])
    }

    /// The comment that documents the declaration at `span`, without its markers: the comments on the lines just
    /// above it, else the one that ends its line. The bytes that it looks through are added to `bytes_read`.
    pub(crate) fn doc_comment(&self, span: Span, bytes_read: &mut usize) -> String {
        let Some(place) = self.place(span) else { return String::new() };
        let text = self.files[place.file].text.written();
        let comment = comments::above(text, place.start, bytes_read);
        comment.or_else(|| comments::after(text, place.end).inspect(|own| *bytes_read += own.len())).unwrap_or_default()
    }
}

impl File {
    /// The file's name and the number of the line that holds `offset`, as `#line` has them.
    pub(crate) fn presumed_line(&self, offset: usize) -> (&Path, u32) {
        let line = self.text.line_of(offset);
        match self.renumberings[..self.renumberings.partition_point(|change| change.from <= line)].last() {
            Some(change) => {
                let number = change.number.saturating_add((line - change.from) as u32);
                (change.path.as_deref().unwrap_or(&self.path), number)
            }
            None => (&self.path, line as u32 + 1),
        }
    }
}
