//! Headers that earlier shaders included, kept decoded and lexed.

use std::sync::Arc;

use super::reader::Lexed;
use super::token::Token;
use crate::limits;
use crate::source::{Text, decode};

/// Few enough for a search through all of them to cost less than reading one.
const MOST_HEADERS: usize = 1024;

/// A file's text, and its tokens if they are at hand.
#[derive(Clone)]
pub(super) struct Contents {
    pub(super) text: Arc<Text>,
    pub(super) lexed: Option<Arc<Lexed>>,
}

impl Contents {
    /// `None` if it is not text.
    pub(super) fn new(text: &str) -> Option<Self> {
        Some(Self { text: Arc::new(Text::new(text)?), lexed: None })
    }
}

/// The key is all of a file's bytes, so an entry is never stale.
#[derive(Default)]
pub(crate) struct HeaderCache {
    headers: Vec<(Vec<u8>, Contents)>,
    bytes: usize,
}

impl HeaderCache {
    /// `None` if `bytes` are not text.
    ///
    /// A header is lexed as a whole only when it comes a second time: one shader alone is better off skipping what
    /// its conditions leave out.
    pub(super) fn contents(&mut self, bytes: Vec<u8>) -> Option<Contents> {
        if let Some((_, contents)) = self.headers.iter_mut().find(|(known, _)| *known == bytes) {
            let text = &contents.text;
            contents.lexed.get_or_insert_with(|| Arc::new(Lexed::new(text)));
            return Some(contents.clone());
        }
        // The key, two forms of the text, the names, and a token for every four bytes.
        let cost = bytes.len() * (4 + size_of::<Token>() / 4);
        if cost > limits::HEADER_CACHE_BYTES / 2 {
            return Contents::new(&decode(&bytes));
        }
        if self.bytes + cost > limits::HEADER_CACHE_BYTES || self.headers.len() == MOST_HEADERS {
            *self = Self::default();
        }
        let contents = Contents::new(&decode(&bytes))?;
        self.bytes += cost;
        self.headers.push((bytes, contents.clone()));
        Some(contents)
    }
}
