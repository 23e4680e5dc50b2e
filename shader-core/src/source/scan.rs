//! Searching text eight bytes at a time.
//!
//! The standard library's search is built for long distances, and lines are short.

const ONES: u64 = 0x0101_0101_0101_0101;

/// The offset of the first `wanted` from `at` on, or the length of `bytes`.
#[inline]
pub(crate) fn find_byte(bytes: &[u8], mut at: usize, wanted: u8) -> usize {
    let (mut rest, pattern) = (&bytes[at..], ONES * wanted as u64);
    while let &[a, b, c, d, e, f, g, h, ref tail @ ..] = rest {
        let differences = u64::from_le_bytes([a, b, c, d, e, f, g, h]) ^ pattern;
        // The top bit of the first byte that is zero, and perhaps of later ones.
        let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if zeros != 0 {
            return at + zeros.trailing_zeros() as usize / 8;
        }
        (at, rest) = (at + 8, tail);
    }
    while at < bytes.len() && bytes[at] != wanted {
        at += 1;
    }
    at
}

/// How many bytes at the start are ASCII.
pub(super) fn ascii_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let &[a, b, c, d, e, f, g, h, ref tail @ ..] = rest
        && u64::from_le_bytes([a, b, c, d, e, f, g, h]) & ONES << 7 == 0
    {
        rest = tail;
    }
    while let [0..0x80, tail @ ..] = rest {
        rest = tail;
    }
    bytes.len() - rest.len()
}

#[cfg(test)]
mod tests {
    use super::{ascii_length, find_byte};

    #[test]
    fn ascii_ends_at_any_distance() {
        for length in 0..=20 {
            let mut bytes = [0x7f; 20];
            bytes[length..].fill(0x80);
            assert_eq!(ascii_length(&bytes), length);
        }
    }

    #[test]
    fn finds_the_first_at_any_distance() {
        for filler in [0, b'\n' - 1, b'\n' + 1, b'\n' | 0x80, 0xff] {
            for (start, position) in (0..20).flat_map(|position| (0..=position).map(move |start| (start, position))) {
                let mut bytes = [filler; 21];
                assert_eq!(find_byte(&bytes, start, b'\n'), bytes.len());
                bytes[position..].fill(b'\n');
                assert_eq!(find_byte(&bytes, start, b'\n'), position);
            }
        }
    }
}
