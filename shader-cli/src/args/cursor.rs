//! The words of a command line, and the ways in which a flag takes its value from them.

use std::ffi::OsString;

use super::{Parsed, number};

pub(super) struct Cursor(std::vec::IntoIter<OsString>);

impl Iterator for Cursor {
    type Item = OsString;

    fn next(&mut self) -> Option<OsString> {
        self.0.next()
    }
}

impl Cursor {
    pub(super) fn new(words: Vec<OsString>) -> Self {
        Self(words.into_iter())
    }

    /// The word that is `distance` after the next one.
    pub(super) fn peek(&self, distance: usize) -> Option<&str> {
        self.0.as_slice().get(distance)?.to_str()
    }

    /// The next word, which `flag` needs.
    pub(super) fn text(&mut self, flag: &str) -> Parsed<String> {
        utf8(self.word(flag)?)
    }

    pub(super) fn number(&mut self, flag: &str) -> Parsed<u32> {
        number(flag, &self.text(flag)?)
    }

    /// If `word` is the flag `name`, its value: `-Ivalue` or `-I value` for a short name, `--name=value` or
    /// `--name value` for a long one.
    pub(super) fn path(&mut self, word: &str, name: &str) -> Parsed<Option<OsString>> {
        match word.strip_prefix(name) {
            None => Ok(None),
            Some("") => self.word(name).map(Some),
            Some(rest) if name.len() <= 3 => Ok(Some(rest.into())),
            Some(rest) => Ok(rest.strip_prefix('=').map(OsString::from)),
        }
    }

    /// Like [`Self::path`], for a value that must be text.
    pub(super) fn value(&mut self, word: &str, name: &str) -> Parsed<Option<String>> {
        self.path(word, name)?.map(utf8).transpose()
    }

    fn word(&mut self, flag: &str) -> Parsed<OsString> {
        self.next().ok_or_else(|| format!("`{flag}` needs a value after it"))
    }
}

fn utf8(word: OsString) -> Parsed<String> {
    word.into_string().map_err(|word| format!("`{}` is not UTF-8", word.display()))
}
