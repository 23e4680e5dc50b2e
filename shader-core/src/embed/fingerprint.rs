//! Telling contents apart by a number.

/// A hash that tells contents apart, though not against an adversary. Unoptimised, the standard one is far slower.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    // Each step maps states one to one, so a change within one word always changes the result.
    #[inline(always)]
    fn mix(state: u64, word: u64) -> u64 {
        let product = (state ^ word).wrapping_mul(ODD);
        let product = (product ^ (product >> 32)).wrapping_mul(ODD);
        product ^ (product >> 29)
    }
    let (mut state, mut rest) = (mix(ODD, bytes.len() as u64), bytes);
    while let &[a, b, c, d, e, f, g, h, ref tail @ ..] = rest {
        state = mix(state, u64::from_le_bytes([a, b, c, d, e, f, g, h]));
        rest = tail;
    }
    mix(state, rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bit_and_any_length_changes_the_fingerprint() {
        let mut seen: Vec<u64> = (0..20).map(|length| fingerprint(&vec![0; length])).collect();
        for bit in 0..19 * 8 {
            let mut bytes = [0; 19];
            bytes[bit / 8] = 1 << (bit % 8);
            seen.push(fingerprint(&bytes));
        }
        assert_eq!(seen.iter().collect::<std::collections::BTreeSet<_>>().len(), seen.len());
    }
}
