//! Reading one file as text, a directive, text again, and so on.

use super::cache::Contents;
use super::lexer::{Until, lex, skip_to_directive};
use super::token::Token;
use crate::source::Text;
use crate::symbol::{Names, Symbol};

/// All tokens of a file, in a form that no compilation owns: with names of their own, and offsets for positions.
pub(super) struct Lexed {
    names: Names,
    tokens: Vec<Token>,
    /// Where each stretch starts in `tokens`, and last where they end. Text and directives take turns.
    bounds: Vec<usize>,
}

impl Lexed {
    pub(super) fn new(text: &Text) -> Self {
        let (text, mut at) = (text.terminated(), 0);
        let (mut names, mut tokens, mut bounds) = (Names::default(), Vec::new(), vec![0]);
        loop {
            at = lex(text, at, 0, Until::Directive, &mut names, &mut tokens);
            bounds.push(tokens.len());
            if at == text.len() - 1 {
                return Self { names, tokens, bounds };
            }
            at = lex(text, at, 0, Until::LineEnd, &mut names, &mut tokens);
            bounds.push(tokens.len());
        }
    }
}

/// Callers must take text and directives in turn, starting with text.
pub(super) struct Reader {
    contents: Contents,
    /// The position of the file's first byte.
    base: u32,
    /// An offset into the text, or with tokens at hand the number of the next stretch.
    at: usize,
    /// The compilation's symbol for each one of the tokens at hand, or the empty one until it is needed.
    symbols: Vec<Symbol>,
}

impl Reader {
    pub(super) fn new(contents: Contents, base: u32) -> Self {
        let symbols = match &contents.lexed {
            Some(lexed) => vec![Symbol::EMPTY; lexed.names.len()],
            None => Vec::new(),
        };
        Self { contents, base, at: 0, symbols }
    }

    /// The file's text from `position` to its end.
    pub(super) fn text_from(&self, position: u32) -> &str {
        &self.contents.text.terminated()[(position - self.base) as usize..]
    }

    /// Appends the tokens up to the next directive.
    pub(super) fn read_text(&mut self, names: &mut Names, out: &mut Vec<Token>) {
        self.read(Until::Directive, names, out);
    }

    pub(super) fn skip_text(&mut self) {
        self.at = match self.contents.lexed {
            Some(_) => self.at + 1,
            None => skip_to_directive(self.contents.text.terminated().as_bytes(), self.at),
        };
    }

    /// Appends the tokens of the next directive, from its `#` on, or none at the end of the file.
    pub(super) fn read_directive(&mut self, names: &mut Names, out: &mut Vec<Token>) {
        self.read(Until::LineEnd, names, out);
    }

    fn read(&mut self, until: Until, names: &mut Names, out: &mut Vec<Token>) {
        let Some(lexed) = &self.contents.lexed else {
            self.at = lex(self.contents.text.terminated(), self.at, self.base, until, names, out);
            return;
        };
        if let Some(&[start, end]) = lexed.bounds.get(self.at..self.at + 2) {
            let first = out.len();
            out.extend_from_slice(&lexed.tokens[start..end]);
            adopt(&mut out[first..], self.base, lexed, &mut self.symbols, names);
            self.at += 1;
        }
    }
}

/// Gives tokens from `lexed` the positions and symbols of this compilation.
fn adopt(mut tokens: &mut [Token], base: u32, lexed: &Lexed, symbols: &mut [Symbol], names: &mut Names) {
    while let [token, rest @ ..] = tokens {
        token.span.start += base;
        token.span.end += base;
        let own = token.text.index();
        if own != 0 {
            if symbols[own].index() == 0 {
                symbols[own] = names.intern(lexed.names.text(token.text));
            }
            token.text = symbols[own];
        }
        tokens = rest;
    }
}
