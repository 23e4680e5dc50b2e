//! Bytes to tokens.
//!
//! The text is always [`Text::terminated`](crate::source::Text::terminated): lines are joined already, and it ends
//! in `\n` and a zero byte, at which every loop here stops. The loops are plain because they must be fast unoptimised.

use super::stray::hides_directive;
use super::token::{SPACED, SPECIAL, STARTS_LINE, Token, TokenKind};
use crate::source::{Span, find_byte};
use crate::symbol::{KEY_START, Names, Symbol, key_of, key_step};

/// The text of the stray token that stands for a comment without an end.
pub(super) const OPEN_COMMENT: &str = "/*";

/// What a byte can begin.
#[derive(Clone, Copy)]
enum Class {
    Blank,
    LineEnd,
    Letter,
    Digit,
    /// Punctuation that is a token whatever follows it.
    Single,
    Operator,
    Slash,
    Dot,
    Hash,
    Quote,
    Stray,
    End,
}

const fn class(byte: u8) -> Class {
    match byte {
        b' ' | b'\t' | 0x0b | 0x0c => Class::Blank,
        b'\n' => Class::LineEnd,
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Letter,
        b'0'..=b'9' => Class::Digit,
        _ if !matches!(single(byte), TokenKind::End) => Class::Single,
        b'+' | b'-' | b'*' | b'%' | b'!' | b'<' | b'>' | b'=' | b'&' | b'|' | b'^' | b':' => Class::Operator,
        b'/' => Class::Slash,
        b'.' => Class::Dot,
        b'#' => Class::Hash,
        b'"' | b'\'' => Class::Quote,
        0 => Class::End,
        _ => Class::Stray,
    }
}

/// The token that a byte of [`Class::Single`] is; `End` for any other.
const fn single(byte: u8) -> TokenKind {
    match byte {
        b'(' => TokenKind::OpenParen,
        b')' => TokenKind::CloseParen,
        b'[' => TokenKind::OpenBracket,
        b']' => TokenKind::CloseBracket,
        b'{' => TokenKind::OpenBrace,
        b'}' => TokenKind::CloseBrace,
        b',' => TokenKind::Comma,
        b';' => TokenKind::Semicolon,
        b'?' => TokenKind::Question,
        b'~' => TokenKind::Tilde,
        _ => TokenKind::End,
    }
}

macro_rules! byte_table {
    ($byte:ident => $value:expr) => {{
        let $byte = 0u8;
        let (mut table, mut index) = ([$value; 256], 0);
        while index < 256 {
            let $byte = index as u8;
            table[index] = $value;
            index += 1;
        }
        table
    }};
}

static CLASSES: [Class; 256] = byte_table!(byte => class(byte));
static SINGLES: [TokenKind; 256] = byte_table!(byte => single(byte));
static IS_IN_NAME: [bool; 256] = byte_table!(byte => matches!(class(byte), Class::Letter | Class::Digit));
/// The bytes that cannot hide or begin a directive.
static IS_SKIPPED: [bool; 256] =
    byte_table!(byte => !matches!(class(byte), Class::LineEnd | Class::Slash | Class::Quote | Class::End));

const DEFINED: u64 = key_of("defined");
const VULKAN: u64 = key_of("VULKAN");

/// How far to lex.
#[derive(Clone, Copy)]
pub(super) enum Until {
    /// From the start of a line up to the next `#` that starts one, or to the zero byte.
    Directive,
    /// Up to and over the end of the line.
    LineEnd,
}

/// Appends the tokens from offset `at` on, and returns the offset at which it stopped. `base` is the position of the
/// text's first byte.
pub(super) fn lex(
    text: &str,
    mut at: usize,
    base: u32,
    until: Until,
    names: &mut Names,
    out: &mut Vec<Token>,
) -> usize {
    let bytes = text.as_bytes();
    let mut marks = if let Until::Directive = until { SPACED | STARTS_LINE } else { 0 };
    loop {
        let mut byte = bytes[at];
        // Spaces are too common to be worth a jump by their class.
        while byte == b' ' {
            (at, marks) = (at + 1, marks | SPACED);
            byte = bytes[at];
        }
        let (start, mut symbol) = (at, Symbol::EMPTY);
        at += 1;
        let kind = match CLASSES[byte as usize] {
            // The two commonest are tested for, since a test is predicted better than a jump by the class.
            _ if matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'_') => {
                let (mut key, mut next) = (key_step(KEY_START, byte), bytes[at]);
                let may_be_predefined = byte == b'_' || (byte == b'G' && next == b'L');
                while IS_IN_NAME[next as usize] {
                    key = key_step(key, next);
                    at += 1;
                    next = bytes[at];
                }
                if may_be_predefined || key == DEFINED || key == VULKAN {
                    marks |= SPECIAL;
                }
                symbol = names.intern_keyed(text, start, at, key);
                TokenKind::Name
            }
            _ if !matches!(SINGLES[byte as usize], TokenKind::End) => SINGLES[byte as usize],
            Class::Blank => {
                while bytes[at] == byte {
                    at += 1;
                }
                marks |= SPACED;
                continue;
            }
            Class::LineEnd => {
                if let Until::LineEnd = until {
                    return at;
                }
                while matches!(bytes[at], b' ' | b'\t') {
                    at += 1;
                }
                marks = SPACED | STARTS_LINE;
                continue;
            }
            Class::Dot if !bytes[at].is_ascii_digit() => {
                if bytes[at] == b'.' && bytes[at + 1] == b'.' {
                    at += 2;
                    TokenKind::Ellipsis
                } else {
                    TokenKind::Dot
                }
            }
            Class::Digit | Class::Dot => {
                at = number_end(bytes, start);
                symbol = names.intern(&text[start..at]);
                TokenKind::Number
            }
            Class::Slash if matches!(bytes[at], b'/' | b'*') => {
                if let Some(end) = comment_end(bytes, start) {
                    at = end;
                    marks |= SPACED;
                    continue;
                }
                let span = Span { start: base + start as u32, end: base + start as u32 + 2 };
                out.push(Token { kind: TokenKind::Stray, marks: SPECIAL, text: names.intern(OPEN_COMMENT), span });
                return bytes.len() - 1;
            }
            Class::Hash if marks & STARTS_LINE != 0 => return start,
            Class::Operator | Class::Slash | Class::Hash => operator(bytes, &mut at),
            Class::Quote => {
                let is_closed;
                (at, is_closed) = quoted_end(bytes, start);
                if is_closed {
                    symbol = names.intern(&text[start + 1..at - 1]);
                    if byte == b'"' { TokenKind::String } else { TokenKind::Character }
                } else {
                    (symbol, marks) = (names.intern(&text[start..at]), marks | SPECIAL);
                    TokenKind::Stray
                }
            }
            Class::Stray if marks & STARTS_LINE != 0 && hides_directive(&bytes[start..]) => return start,
            Class::Stray => {
                while byte >= 0x80 && bytes[at] >= 0x80 {
                    at += 1;
                }
                (symbol, marks) = (names.intern(&text[start..at]), marks | SPECIAL);
                TokenKind::Stray
            }
            // The other two were taken above.
            Class::End | Class::Letter | Class::Single => return start,
        };
        out.push(Token { kind, marks, text: symbol, span: Span { start: base + start as u32, end: base + at as u32 } });
        marks = 0;
    }
}

/// Like [`lex`] with [`Until::Directive`], for text that a condition leaves out. It passes over `#define` too.
pub(super) fn skip_to_directive(bytes: &[u8], mut at: usize) -> usize {
    let mut starts_line = true;
    loop {
        while matches!(bytes[at], b' ' | b'\t') {
            at += 1;
        }
        match CLASSES[bytes[at] as usize] {
            Class::Blank => at += 1,
            Class::LineEnd => (at, starts_line) = (at + 1, true),
            Class::Slash if matches!(bytes[at + 1], b'/' | b'*') => {
                at = comment_end(bytes, at).unwrap_or(bytes.len() - 1);
            }
            Class::Hash if starts_line && !is_definition(bytes, at) => return at,
            Class::Stray if starts_line && hides_directive(&bytes[at..]) => return at,
            Class::End => return at,
            Class::Quote => (at, starts_line) = (quoted_end(bytes, at).0, false),
            _ => {
                // Only a comment can carry on past the end of a line.
                if starts_line {
                    let end = find_byte(bytes, at, b'\n');
                    if find_byte(&bytes[..end], at, b'/') == end {
                        at = end;
                        continue;
                    }
                }
                (at, starts_line) = (at + 1, false);
                while IS_SKIPPED[bytes[at] as usize] {
                    at += 1;
                }
            }
        }
    }
}

fn is_definition(bytes: &[u8], hash: usize) -> bool {
    matches!(bytes[hash + 1..], [b'd', b'e', b'f', b'i', b'n', b'e', b' ', ..])
}

/// The tokens of text that the preprocessor made itself, all with `span`.
pub(super) fn lex_made_text(mut text: String, span: Span, names: &mut Names) -> Vec<Token> {
    let mut tokens = Vec::new();
    text.push_str("\n\0");
    lex(&text, 0, 0, Until::LineEnd, names, &mut tokens);
    for token in &mut tokens {
        token.span = span;
    }
    tokens
}

/// The kind of the operator whose first byte is just before `at`, which moves past it.
fn operator(bytes: &[u8], at: &mut usize) -> TokenKind {
    use TokenKind::*;
    let (first, second) = (bytes[*at - 1], bytes[*at]);
    let (alone, doubled, with_equal) = match first {
        b'=' => (Equal, End, EqualEqual),
        b'+' => (Plus, PlusPlus, PlusEqual),
        b'-' => (Minus, MinusMinus, MinusEqual),
        b'*' => (Star, End, StarEqual),
        b'/' => (Slash, End, SlashEqual),
        b'%' => (Percent, End, PercentEqual),
        b'!' => (Bang, End, BangEqual),
        b'<' => (Less, ShiftLeft, LessEqual),
        b'>' => (Greater, ShiftRight, GreaterEqual),
        b'&' => (And, AndAnd, AndEqual),
        b'|' => (Or, OrOr, OrEqual),
        b'^' => (Caret, CaretCaret, CaretEqual),
        b':' => (Colon, ColonColon, End),
        _ => (Hash, HashHash, End),
    };
    // `End` stands for "no such operator".
    let longer = match second {
        b'=' => with_equal,
        _ if second == first => doubled,
        _ => return alone,
    };
    let (kind, more) = match (longer, bytes[*at + 1]) {
        (End, _) => (alone, 0),
        (ShiftLeft, b'=') => (ShiftLeftEqual, 2),
        (ShiftRight, b'=') => (ShiftRightEqual, 2),
        _ => (longer, 1),
    };
    *at += more;
    kind
}

/// Takes in all letters and digits, as C does, so that a bad suffix is part of the number. Unlike C, it leaves out
/// the sign in `0xE+1` and the swizzle in `1.0.xx` and `1.xx`.
fn number_end(bytes: &[u8], start: usize) -> usize {
    let is_hexadecimal = bytes[start] == b'0' && matches!(bytes[start + 1], b'x' | b'X');
    let exponent = if is_hexadecimal { b'p' } else { b'e' };
    let mut at = if is_hexadecimal { start + 2 } else { start };
    while bytes[at].is_ascii_digit() || (is_hexadecimal && bytes[at].is_ascii_hexdigit()) {
        at += 1;
    }
    if bytes[at] == b'.' && !matches!(bytes[at + 1], b'x' | b'r' | b's') {
        // HLSL writes infinity as `1.#INF`.
        at += if bytes[at + 1] == b'#' && bytes[at + 2] == b'I' { 2 } else { 1 };
    }
    while IS_IN_NAME[bytes[at] as usize] {
        at += if bytes[at] | 0x20 == exponent && matches!(bytes[at + 1], b'+' | b'-') { 2 } else { 1 };
    }
    at
}

/// The offset after the comment at `start`, or before the line end that ends it. `None` if it never ends.
fn comment_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 2;
    if bytes[start + 1] == b'/' {
        return Some(find_byte(bytes, at, b'\n'));
    }
    // Slashes are rarer than stars in such a comment.
    loop {
        at = find_byte(bytes, at + 1, b'/');
        if at == bytes.len() {
            return None;
        } else if bytes[at - 1] == b'*' {
            return Some(at + 1);
        }
    }
}

/// The offset after the quote that closes the one at `start`, and `true`; or the end of the line, and `false`.
fn quoted_end(bytes: &[u8], start: usize) -> (usize, bool) {
    let mut at = start + 1;
    loop {
        match bytes[at] {
            b'\n' => return (at, false),
            b'\\' if bytes[at + 1] != b'\n' => at += 2,
            byte if byte == bytes[start] => return (at + 1, true),
            _ => at += 1,
        }
    }
}
