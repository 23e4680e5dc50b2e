//! What the test suites share. `docs/testing.md` is the guide.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod compile;
#[cfg(feature = "examples")]
mod example;
mod half;
mod inline_spirv;
pub mod oracle;
pub mod random_program;
mod rng;
mod scratch;
pub mod shader_file;
mod token_edit;

pub use compile::{LEVELS, compile, compile_with, read_file};
#[cfg(feature = "examples")]
pub use example::{Example, Picture};
pub use half::{f16_from_f64, f16_to_f64};
pub use inline_spirv::has_inline_spirv;
pub use oracle::{disassemble, glslc, gpu, validate};
pub use rng::Rng;
pub use scratch::Scratch;
pub use token_edit::{edit_tokens, edit_with};
