//! Matching tokens against the text that rustc says they were written as.

use std::ops::Range;

use super::lexeme::Lexeme;

/// The bytes of `source` that each lexeme is, or `None` if `source` spells something else: inside `macro_rules!` it
/// still holds `$name`, and for tokens that another macro made it is any text at all.
pub(super) fn locate(source: &str, lexemes: &[Lexeme]) -> Option<Vec<Range<usize>>> {
    let mut ranges = Vec::with_capacity(lexemes.len());
    let mut rest = source;
    for lexeme in lexemes {
        rest = skip_blanks(rest)?.strip_prefix(lexeme.text.as_str())?;
        let end = source.len() - rest.len();
        ranges.push(end - lexeme.text.len()..end);
    }
    skip_blanks(rest)?.is_empty().then_some(ranges)
}

/// Passes over white space and comments.
fn skip_blanks(mut rest: &str) -> Option<&str> {
    loop {
        rest = rest.trim_start();
        if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
        } else if rest.starts_with("/*") {
            rest = &rest[block_comment_length(rest.as_bytes())?..];
        } else {
            return Some(rest);
        }
    }
}

/// Rust's comments nest.
fn block_comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut length, mut depth) = (2, 1);
    while depth > 0 {
        match bytes.get(length..length + 2)? {
            b"/*" => (length, depth) = (length + 2, depth + 1),
            b"*/" => (length, depth) = (length + 2, depth - 1),
            _ => length += 1,
        }
    }
    Some(length)
}

#[cfg(test)]
mod tests {
    use super::super::lexeme::lex;
    use super::*;

    #[test]
    fn tokens_are_found_between_comments() {
        let ranges = locate(" a /* é /* b */ */ = // c\n1.e; /// d", &lex("a = 1.e;", false));
        assert_eq!(ranges, Some(vec![1..2, 20..21, 27..28, 28..29, 29..30, 30..31]));
    }

    #[test]
    fn other_text_is_refused() {
        for source in ["a = $n;", "a = 1; b", "a = 1", "a = 1; /* "] {
            assert_eq!(locate(source, &lex("a = 1;", false)), None, "{source}");
        }
    }
}
