//! Source files, and spans that survive inclusion and macro expansion.
//!
//! All text of a compilation shares one range of 32-bit positions: each file gets a stretch of the lower half, and
//! each macro expansion a stretch of the upper half that mirrors the macro's definition. So a [`Span`] is two
//! numbers, joining two spans costs nothing, and only a diagnostic pays for finding out where one lies.

use std::path::Path;

/// Where the compiler gets files from. It does no I/O of its own.
///
/// Any `Fn(&Path) -> io::Result<Vec<u8>>` is one, such as `|path: &Path| std::fs::read(path)`.
pub trait Files: Sync {
    /// The bytes of the file at `path`. On [`std::io::ErrorKind::NotFound`], `#include` tries the next folder.
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>>;
}

impl<F: Fn(&Path) -> std::io::Result<Vec<u8>> + Sync> Files for F {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self(path)
    }
}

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

/// The files and expansions of a compilation.
#[derive(Default)]
pub(crate) struct Sources {}

impl Sources {
    /// The text of `span`, with macros as they were written. Empty for [`Span::NONE`].
    pub(crate) fn text(&self, _span: Span) -> &str {
        todo!()
    }

    /// The comment that documents the declaration at `span`, without its markers: the comments on the lines just
    /// above it, else the one that ends its line.
    pub(crate) fn doc_comment(&self, _span: Span) -> String {
        todo!()
    }
}
