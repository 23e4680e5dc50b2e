//! From the bytes that editors save to UTF-8.

use std::borrow::Cow;

use super::scan::ascii_length;

/// The text in `bytes`: UTF-16 if a byte order mark says so, else UTF-8, with any other encoding tolerated as far
/// as comments need it.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        _ => str::from_utf8(bytes).map_or_else(|_| from_legacy(bytes).into(), Cow::Borrowed),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
    String::from_utf16_lossy(&units)
}

/// Takes the bytes that are not UTF-8 for Windows' Latin-1. Often there is only one, in a large header's copyright line.
fn from_legacy(mut bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() + bytes.len() / 16);
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    loop {
        let (ascii, rest) = bytes.split_at(ascii_length(bytes));
        let start =
            if rest.is_empty() { ascii.len() } else { ascii.iter().rposition(is_line_end).map_or(0, |at| at + 1) };
        text.push_str(str::from_utf8(&ascii[..start]).unwrap_or_default());
        if rest.is_empty() {
            return text;
        }
        let end = ascii.len() + rest.iter().position(is_line_end).unwrap_or(rest.len());
        push_legacy_line(&bytes[start..end], &mut text);
        bytes = &bytes[end..];
    }
}

fn push_legacy_line(line: &[u8], text: &mut String) {
    let (include, rest) = line.split_at(include_length(line).unwrap_or(0));
    text.extend(characters(include));
    for character in characters(rest) {
        // In Shift-JIS, GBK and Big5 this byte can end a character, and then must not continue a comment.
        let ends_wide_character = character == '\\' && text.ends_with(|last: char| !last.is_ascii());
        text.push(if ends_wide_character { char::REPLACEMENT_CHARACTER } else { character });
    }
}

/// If `line` is an `#include`, where the file's name ends. Up to there, a backslash after an accent parts folders.
fn include_length(line: &[u8]) -> Option<usize> {
    let operand = line.trim_ascii_start().strip_prefix(b"#")?.trim_ascii_start().strip_prefix(b"include")?;
    let [b'"' | b'<', name @ ..] = operand.trim_ascii_start() else { return None };
    Some(line.len() - name.len() + name.iter().position(|byte| matches!(byte, b'"' | b'>'))?)
}

fn characters(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().copied().map(from_latin1)))
}

fn from_latin1(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
    FROM_0X80.chars().nth(usize::from(byte - 0x80)).unwrap_or(char::from(byte))
}
