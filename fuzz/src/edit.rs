//! New inputs from old ones. Each function gives the size of what it has written.

use std::sync::LazyLock;

use crate::Rng;
use crate::token_edit::{edit_tokens, edit_with};

/// The most edits in one step. Several try more lines in each run, and give findings that are harder to read.
static MOST_EDITS: LazyLock<usize> =
    LazyLock::new(|| std::env::var("SHADER_FUZZ_EDITS").map_or(1, |count| count.parse().expect("a number")));

/// Edits tokens, and now and then bytes.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = Rng::new(seed.into());
    let edited = std::str::from_utf8(&data[..size]).map(|text| edit_further(edit_tokens(text, &mut rng), &mut rng));
    match edited {
        Ok(text) if text.len() <= most && !rng.one_in(8) => put(&text, data),
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

/// Edits `input` with tokens or lines of `donor`.
pub fn cross(input: &[u8], donor: &[u8], out: &mut [u8], seed: u32) -> usize {
    let [input, donor] = [input, donor].map(String::from_utf8_lossy);
    let mut rng = Rng::new(seed.into());
    put(&edit_further(edit_with(&input, &donor, &mut rng), &mut rng), out)
}

fn edit_further(text: String, rng: &mut Rng) -> String {
    (0..rng.below(*MOST_EDITS)).fold(text, |text, _| edit_tokens(&text, rng))
}

fn put(text: &str, out: &mut [u8]) -> usize {
    out.get_mut(..text.len()).map(|room| room.copy_from_slice(text.as_bytes())).map_or(0, |()| text.len())
}
