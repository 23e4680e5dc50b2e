//! The text of string literals.

/// `written` with C's escape sequences replaced, or what is wrong with one.
pub(crate) fn unescape(written: &str) -> Result<String, &'static str> {
    let (mut text, mut rest) = (String::with_capacity(written.len()), written);
    while let Some((plain, escaped)) = rest.split_once('\\') {
        text.push_str(plain);
        let (character, length) = match escaped.chars().next() {
            Some('x') => coded(&escaped[1..], 16, usize::MAX).map(|(character, digits)| (character, digits + 1))?,
            Some('0'..='7') => coded(escaped, 8, 3)?,
            Some(letter) => {
                let known = "abfnrtv".find(letter).map(|position| b"\x07\x08\x0c\n\r\t\x0b"[position] as char);
                (known.unwrap_or(letter), letter.len_utf8())
            }
            None => return Err("a string cannot end in a lone backslash"),
        };
        text.push(character);
        rest = &escaped[length..];
    }
    text.push_str(rest);
    // SPIR-V's strings end at the first zero, as C's do.
    text.truncate(text.find('\0').unwrap_or(text.len()));
    Ok(text)
}

/// The character whose code `text` starts with, and the number of its digits.
fn coded(text: &str, radix: u32, most_digits: usize) -> Result<(char, usize), &'static str> {
    let digits = text.chars().take(most_digits).take_while(|digit| digit.is_digit(radix)).count();
    match u8::from_str_radix(&text[..digits], radix) {
        Ok(code) => Ok((code.into(), digits)),
        Err(_) if digits == 0 => Err("`\\x` needs a hexadecimal digit after it"),
        Err(_) => Err("the code in an escape sequence must fit in a byte"),
    }
}
