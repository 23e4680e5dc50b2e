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

use proc_macro::{Span, TokenStream};
use shader_core::embed::catch_bug;

use report::Report;

/// The words of one shader.
#[doc(hidden)]
#[proc_macro]
pub fn include_shader(input: TokenStream) -> TokenStream {
    guarded(include::expand, input)
}

/// A module for each pipeline.
#[doc(hidden)]
#[proc_macro]
pub fn shader(input: TokenStream) -> TokenStream {
    guarded(modules::expand, input)
}

/// rustc would say only that the macro panicked, and not whose fault that is.
fn guarded(expand: fn(TokenStream) -> TokenStream, input: TokenStream) -> TokenStream {
    catch_bug(|| expand(input)).unwrap_or_else(|bug| Report::new(Span::call_site(), bug.to_string()).to_error())
}
