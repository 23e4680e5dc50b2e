//! The procedural macros of `shader-embed`, which documents them and is the way to use them.
//!
//! That crate calls each with `$crate;` before the user's tokens, so generated code finds it under any name.

#![forbid(unsafe_code)]

// A module imports only from those above it.
mod report;

mod inline;

mod syntax;

mod host;
mod placing;

mod include;
mod modules;

use proc_macro::TokenStream;

/// The words of one shader.
#[doc(hidden)]
#[proc_macro]
pub fn include_shader(input: TokenStream) -> TokenStream {
    include::expand(input)
}

/// A module for each pipeline.
#[doc(hidden)]
#[proc_macro]
pub fn shader(input: TokenStream) -> TokenStream {
    modules::expand(input)
}
