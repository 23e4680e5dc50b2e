//! Stepping through tokens.

use proc_macro::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

use crate::report::{Place, Report, Result};

/// A position in the tokens of one group.
pub(crate) struct Cursor {
    tokens: Vec<TokenTree>,
    position: usize,
    /// What to underline when the tokens run out.
    end: Span,
}

impl Cursor {
    pub(crate) fn new(stream: TokenStream, end: Span) -> Self {
        let mut tokens = Vec::new();
        open_fragments(stream, &mut tokens);
        Self { tokens, position: 0, end }
    }

    pub(crate) fn inside(group: &Group) -> Self {
        Self::new(group.stream(), group.span_close())
    }

    pub(crate) fn peek(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens.get(self.position + ahead)
    }

    pub(crate) fn bump(&mut self) -> Option<TokenTree> {
        let token = self.peek(0).cloned()?;
        self.position += 1;
        Some(token)
    }

    pub(crate) fn is_done(&self) -> bool {
        self.peek(0).is_none()
    }

    /// Whether an element of a list ends here.
    pub(crate) fn at_separator(&self) -> bool {
        self.is_done() || self.at_punct(0, ',')
    }

    /// The span of the next token.
    pub(crate) fn span(&self) -> Span {
        self.peek(0).map_or(self.end, TokenTree::span)
    }

    /// From `first` to the last token taken.
    pub(crate) fn since(&self, first: Span) -> Place {
        Place { first, last: self.tokens[..self.position].last().map_or(first, TokenTree::span) }
    }

    pub(crate) fn at_punct(&self, ahead: usize, mark: char) -> bool {
        matches!(self.peek(ahead), Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
    }

    /// Whether a word and a single colon come next.
    pub(crate) fn at_key(&self) -> bool {
        matches!(self.peek(0), Some(TokenTree::Ident(_))) && self.at_punct(1, ':') && !self.at_punct(2, ':')
    }

    pub(crate) fn at_word(&self, word: &str) -> bool {
        matches!(self.peek(0), Some(TokenTree::Ident(ident)) if ident.to_string() == word)
    }

    pub(crate) fn at_group(&self, delimiter: Delimiter) -> bool {
        matches!(self.peek(0), Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
    }

    pub(crate) fn eat_punct(&mut self, mark: char) -> bool {
        self.at_punct(0, mark) && self.bump().is_some()
    }

    pub(crate) fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word) && self.bump().is_some()
    }

    pub(crate) fn punct(&mut self, mark: char) -> Result<()> {
        if self.eat_punct(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    pub(crate) fn ident(&mut self, what: &str) -> Result<Ident> {
        let Some(TokenTree::Ident(ident)) = self.peek(0).cloned() else { return Err(self.expected(what)) };
        self.position += 1;
        Ok(ident)
    }

    pub(crate) fn group(&mut self, delimiter: Delimiter, what: &str) -> Result<Group> {
        match self.peek(0).cloned() {
            Some(TokenTree::Group(group)) if group.delimiter() == delimiter => {
                self.position += 1;
                Ok(group)
            }
            _ => Err(self.expected(what)),
        }
    }

    /// The name of the macro that is called here, with or without a path before it. Its group comes next.
    pub(crate) fn eat_macro_name(&mut self, names: &[&str]) -> Option<Ident> {
        let in_path = |ahead| self.at_punct(ahead, ':') || matches!(self.peek(ahead), Some(TokenTree::Ident(_)));
        let length = (0..).take_while(|&ahead| in_path(ahead)).count();
        let Some(TokenTree::Ident(name)) = self.peek(length.checked_sub(1)?).cloned() else { return None };
        let is_call = self.at_punct(length, '!') && names.contains(&name.to_string().as_str());
        is_call.then(|| {
            self.position += length + 1;
            name
        })
    }

    /// The tokens between the delimiters of a macro call.
    pub(crate) fn macro_arguments(&mut self) -> Result<Group> {
        match self.peek(0) {
            Some(TokenTree::Group(group)) => self.group(group.delimiter(), ""),
            _ => Err(self.expected("the macro's arguments")),
        }
    }

    /// The tokens up to the next comma.
    pub(crate) fn until_separator(&mut self) -> Vec<TokenTree> {
        std::iter::from_fn(|| if self.at_separator() { None } else { self.bump() }).collect()
    }

    /// Parses elements with commas between them up to the end, and stops at the first mistake.
    pub(crate) fn list<T>(mut self, mut element: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut elements = Vec::new();
        while !self.is_done() {
            elements.push(element(&mut self)?);
            self.separator()?;
        }
        Ok(elements)
    }

    /// Parses elements with commas between them up to the end, and goes on after a mistake.
    pub(crate) fn each(
        mut self,
        errors: &mut Vec<Report>,
        mut element: impl FnMut(&mut Self, &mut Vec<Report>) -> Result<()>,
    ) {
        while !self.is_done() {
            if let Err(error) = element(&mut self, errors).and_then(|()| self.separator()) {
                errors.push(error);
                self.until_separator();
                self.bump();
            }
        }
    }

    pub(crate) fn separator(&mut self) -> Result<()> {
        if self.is_done() { Ok(()) } else { self.punct(',') }
    }

    pub(crate) fn expected(&self, what: &str) -> Report {
        let found = match self.peek(0) {
            None => "nothing".to_owned(),
            Some(TokenTree::Group(group)) => match group.delimiter() {
                Delimiter::Brace => "`{`".to_owned(),
                Delimiter::Bracket => "`[`".to_owned(),
                _ => "`(`".to_owned(),
            },
            Some(token) => format!("`{token}`"),
        };
        Report::new(self.span(), format!("expected {what}, found {found}"))
    }
}

/// `macro_rules!` hands on a fragment such as `$path:expr` in a group without delimiters.
fn open_fragments(stream: TokenStream, tokens: &mut Vec<TokenTree>) {
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => open_fragments(group.stream(), tokens),
            token => tokens.push(token),
        }
    }
}
