//! The grammar of the two macros. Parsing never fails: it gives what it understood, and errors for the rest.

mod cursor;
mod module;
mod options;
mod other_tools;
mod shader;
mod string;

use proc_macro::{Span, TokenStream, TokenTree};
use shader_core::embed::Project;

use self::cursor::Cursor;
pub(crate) use self::module::{Attribute, Module};
pub(crate) use self::options::Level;
pub(crate) use self::shader::{Shader, Source};
use self::string::Strings;

/// The state of parsing one call of a macro.
pub(crate) struct Parser<'a> {
    project: &'a Project,
    strings: Strings,
    /// Each `$crate` in the user's types. Text cannot hold it, so there it is `__crate_` and its position here.
    pub(crate) crates: Vec<TokenTree>,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(project: &'a Project) -> Self {
        Self { project, strings: Strings::default(), crates: Vec::new() }
    }

    /// The environment variables that `env!` has read.
    pub(crate) fn variables(&self) -> &[String] {
        &self.strings.variables
    }
}

/// Splits a macro's input into the path of `shader-embed`, which ends at a `;`, and the user's tokens.
pub(crate) fn split_crate_path(input: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = input.into_iter();
    let is_end = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';');
    (tokens.by_ref().take_while(|token| !is_end(token)).collect(), tokens.collect())
}

/// Errors at the end of the input point at its last token, since the call site lies inside `shader-embed`.
fn outermost(input: TokenStream) -> Cursor {
    let end = input.clone().into_iter().last().map_or_else(Span::call_site, |last| last.span());
    Cursor::new(input, end)
}
