//! The values of numeric literals. What a suffix means is up to each language.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number<'a> {
    pub(crate) value: NumberValue,
    pub(crate) suffix: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NumberValue {
    Integer { value: u64, decimal: bool },
    Float(f64),
}

impl<'a> Number<'a> {
    /// Splits a number token into its value and its suffix, or says what is wrong with it.
    pub(crate) fn parse(text: &'a str) -> Result<Self, &'static str> {
        let bytes = text.as_bytes();
        match bytes {
            [b'0', b'x' | b'X', digits @ ..] => return Self::integer(digits, 16),
            [b'0', b'b' | b'B', digits @ ..] if matches!(digits, [b'0' | b'1', ..]) => return Self::integer(digits, 2),
            _ => {}
        }
        let whole = digits_end(bytes, 0);
        let mut end = if whole < bytes.len() && bytes[whole] == b'.' { digits_end(bytes, whole + 1) } else { whole };
        if let [b'e' | b'E', rest @ ..] = &bytes[end..] {
            let first = end + 1 + usize::from(matches!(rest, [b'+' | b'-', ..]));
            end = digits_end(bytes, first);
            if end == first {
                return Err("its exponent has no digits");
            }
        }
        if end == whole {
            return Self::integer(bytes, if bytes[0] == b'0' && whole > 1 { 8 } else { 10 });
        }
        let value = text[..end].parse().map_err(|_| "it has no digits")?;
        Ok(Self { value: NumberValue::Float(value), suffix: &bytes[end..] })
    }

    fn integer(digits: &'a [u8], radix: u64) -> Result<Self, &'static str> {
        let (mut value, mut rest) = (0u64, digits);
        loop {
            let digit = u64::from(match rest {
                [digit @ b'0'..=b'9', ..] => digit - b'0',
                [digit @ (b'a'..=b'f' | b'A'..=b'F'), ..] if radix == 16 => (digit | 0x20) - b'a' + 10,
                _ => break,
            });
            if digit >= radix {
                return Err(if radix == 8 {
                    "a leading 0 makes it octal, with digits up to 7"
                } else {
                    "it is not binary"
                });
            }
            value = value
                .checked_mul(radix)
                .and_then(|value| value.checked_add(digit))
                .ok_or("it needs more than 64 bits")?;
            rest = &rest[1..];
        }
        if rest.len() == digits.len() {
            return Err("it has no digits");
        }
        Ok(Self { value: NumberValue::Integer { value, decimal: radix == 10 }, suffix: rest })
    }
}

fn digits_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() && bytes[at].is_ascii_digit() {
        at += 1;
    }
    at
}
