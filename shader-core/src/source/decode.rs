//! From the bytes that editors save to UTF-8.

use std::borrow::Cow;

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

/// Takes the bytes that are not UTF-8 for Windows' Latin-1.
fn from_legacy(mut bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() + bytes.len() / 16);
    loop {
        let valid = str::from_utf8(bytes).or_else(|error| str::from_utf8(&bytes[..error.valid_up_to()])).unwrap_or("");
        for (position, piece) in valid.split('\\').enumerate() {
            if position > 0 {
                // In Shift-JIS, GBK and Big5 this byte can end a character, and then must not continue a comment.
                let ends_wide_character = text.ends_with(|last: char| !last.is_ascii());
                text.push(if ends_wide_character { char::REPLACEMENT_CHARACTER } else { '\\' });
            }
            text.push_str(piece);
        }
        let [invalid, rest @ ..] = &bytes[valid.len()..] else { return text };
        text.push(from_latin1(*invalid));
        bytes = rest;
    }
}

fn from_latin1(byte: u8) -> char {
    match byte {
        0x91 => '‘',
        0x92 => '’',
        0x93 => '“',
        0x94 => '”',
        0x96 => '–',
        0x97 => '—',
        0xa0.. => char::from(byte),
        _ => char::REPLACEMENT_CHARACTER,
    }
}
