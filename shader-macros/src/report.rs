//! Errors and warnings as tokens that make rustc report them at a chosen place.

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

/// The tokens from one to another, which stable Rust cannot join into one span.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) first: Span,
    pub(crate) last: Span,
}

impl From<Span> for Place {
    fn from(span: Span) -> Self {
        Self { first: span, last: span }
    }
}

/// Something to tell the user.
#[derive(Clone)]
pub(crate) struct Report {
    pub(crate) place: Place,
    pub(crate) text: String,
}

pub(crate) type Result<T> = std::result::Result<T, Report>;

impl Report {
    pub(crate) fn new(place: impl Into<Place>, text: impl Into<String>) -> Self {
        Self { place: place.into(), text: text.into() }
    }

    pub(crate) fn help(mut self, text: impl AsRef<str>) -> Self {
        self.text += "\nhelp: ";
        self.text += text.as_ref();
        self
    }

    pub(crate) fn has_help(&self) -> bool {
        self.text.contains("\nhelp: ")
    }

    /// An item that fails the build. rustc underlines a macro call from its first token to its last.
    pub(crate) fn to_error(&self) -> TokenStream {
        let Place { first, last } = self.place;
        let colons = || [Punct::new(':', Spacing::Joint).into(), Punct::new(':', Spacing::Alone).into()];
        let mut tokens: Vec<TokenTree> = Vec::new();
        for segment in ["core", "compile_error"] {
            tokens.extend(colons());
            tokens.push(Ident::new(segment, first).into());
        }
        tokens.push(Punct::new('!', Spacing::Alone).into());
        let message = group(Delimiter::Brace, at(last, Literal::string(&self.text)).into());
        tokens.into_iter().map(|token| at(first, token)).chain([at(last, message)]).collect()
    }

    /// An item that draws a warning. Stable Rust has none for macros but that for using something deprecated.
    pub(crate) fn to_warning(&self) -> TokenStream {
        let name = TokenTree::from(Ident::new("shader_warning", self.place.first));
        let mut block = code(&format!("#[deprecated(note = {:?})] macro_rules!", self.text));
        block.extend([name.clone()]);
        block.extend(code("{ () => {} }"));
        block.extend([name]);
        block.extend(code("!();"));
        let mut item = code("const _: () =");
        item.extend([group(Delimiter::Brace, block), Punct::new(';', Spacing::Alone).into()]);
        item
    }
}

fn at(span: Span, token: impl Into<TokenTree>) -> TokenTree {
    let mut token = token.into();
    token.set_span(span);
    token
}

pub(crate) fn group(delimiter: Delimiter, tokens: TokenStream) -> TokenTree {
    Group::new(delimiter, tokens).into()
}

/// The tokens of Rust text that we wrote.
pub(crate) fn code(text: &str) -> TokenStream {
    text.parse().unwrap_or_else(|_| {
        Report::new(Span::call_site(), "shader-embed wrote Rust that does not parse: please report this bug").to_error()
    })
}
