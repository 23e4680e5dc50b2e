//! What the two macros take. `ui-tests` has what they refuse.

#![forbid(unsafe_code)]

mod inline;
mod options;
mod surroundings;

use shader_core::Options;

/// Checks that `words` are what the library makes of `text`, which also validates them.
#[track_caller]
fn assert_compiles_as(words: &[u32], name: &str, text: &str, adjust: impl FnOnce(&mut Options)) {
    let mut options = Options::default();
    adjust(&mut options);
    assert!(shader_tests::compile(name, text, options).words == words, "the macro gave other words for:\n{text}");
}
