//! From embedded bytes to words.

/// A `&'static [u32]` of `$count` words, from a byte string or `include_bytes!` of little-endian bytes.
///
/// rustc takes a byte string many times faster than a list of numbers.
#[doc(hidden)]
#[macro_export]
macro_rules! __words {
    ($count:expr, $bytes:expr) => {{
        static WORDS: [u32; $count] = $crate::__private::words($bytes);
        WORDS.as_slice()
    }};
}

/// # Panics
///
/// If there are not four bytes for each word.
#[must_use]
pub const fn words<const BYTES: usize, const WORDS: usize>(bytes: &[u8; BYTES]) -> [u32; WORDS] {
    assert!(BYTES == WORDS * 4, "a file of SPIR-V changed after the Rust for it was generated");
    let mut words: [u32; WORDS] = super::truncate(bytes);
    let mut at = 0;
    while cfg!(target_endian = "big") && at < WORDS {
        words[at] = u32::from_le(words[at]);
        at += 1;
    }
    words
}
