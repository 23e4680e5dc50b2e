//! New inputs from old ones. Each function gives the size of what it has written.

use crate::Rng;
use crate::token_edit::{edit_tokens, edit_with};

/// Edits tokens, and now and then bytes.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = Rng::new(seed.into());
    let edited = std::str::from_utf8(&data[..size]).map(|text| edit_tokens(text, &mut rng));
    match edited {
        Ok(text) if text.len() <= most && !rng.one_in(8) => put(&text, data),
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

/// Edits `input` with tokens or lines of `donor`.
pub fn cross(input: &[u8], donor: &[u8], out: &mut [u8], seed: u32) -> usize {
    let [input, donor] = [input, donor].map(String::from_utf8_lossy);
    put(&edit_with(&input, &donor, &mut Rng::new(seed.into())), out)
}

fn put(text: &str, out: &mut [u8]) -> usize {
    out.get_mut(..text.len()).map(|room| room.copy_from_slice(text.as_bytes())).map_or(0, |()| text.len())
}
