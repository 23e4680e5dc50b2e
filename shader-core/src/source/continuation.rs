//! Lines that a backslash continues.

use super::text::TERMINATOR;

/// Removes each backslash that ends a line, with that line's end.
pub(super) fn join_lines(text: &str) -> (String, Vec<(usize, usize)>) {
    let (bytes, mut joined, mut joins, mut copied) = (text.as_bytes(), String::new(), Vec::new(), 0);
    let mut scanner = Scanner::default();
    for (backslash, _) in text.match_indices('\\') {
        let mut end = backslash + 1;
        while end < bytes.len() && matches!(bytes[end], b' ' | b'\t') {
            end += 1;
        }
        // Blanks after the backslash are forgiven, except where the language gives the line a meaning as it is.
        let mut is_in_comment = || scanner.context_at(bytes, backslash) == Context::LineComment;
        if end < bytes.len() && bytes[end] == b'\n' && (end == backslash + 1 || !is_in_comment()) {
            joined.reserve(text.len() - copied + TERMINATOR.len());
            joined.push_str(&text[copied..backslash]);
            copied = end + 1;
            joins.push((joined.len(), copied - joined.len()));
        }
    }
    if !joins.is_empty() {
        joined.push_str(&text[copied..]);
    }
    (joined, joins)
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Context {
    #[default]
    Code,
    String,
    LineComment,
    BlockComment,
}

/// Follows comments and strings through a text, only as far as it is asked.
#[derive(Default)]
struct Scanner {
    at: usize,
    context: Context,
}

impl Scanner {
    /// `offset` must not be less than in the call before.
    fn context_at(&mut self, bytes: &[u8], offset: usize) -> Context {
        use Context::*;
        while self.at < offset {
            let (context, length) = match (self.context, &bytes[self.at..]) {
                (context, [b'\\', b'\n', ..]) | (context @ String, [b'\\', b'"' | b'\\', ..]) => (context, 2),
                (Code, [b'/', b'/', ..]) => (LineComment, 2),
                (Code, [b'/', b'*', ..]) => (BlockComment, 2),
                (Code, [b'"', ..]) => (String, 1),
                (BlockComment, [b'*', b'/', ..]) => (Code, 2),
                (String, [b'"', ..]) | (String | LineComment, [b'\n', ..]) => (Code, 1),
                (context, _) => (context, 1),
            };
            (self.context, self.at) = (context, self.at + length);
        }
        self.context
    }
}
