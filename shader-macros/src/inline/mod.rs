//! Shaders written in the Rust file: getting their text, and finding the token that a diagnostic means.

mod directives;
mod lexeme;
mod rebuild;
mod written;

use std::ops::Range;
use std::path::PathBuf;

use proc_macro::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};

use self::lexeme::{Kind, Lexeme, Position};
use crate::report::Place;

/// The text of a shader that has no file of its own.
pub(crate) struct Inline {
    pub(crate) text: String,
    /// The Rust file, if the lines and columns of `text` are the same as there.
    pub(crate) file: Option<PathBuf>,
    /// The bytes of `text` that each token became, in order.
    tokens: Vec<(Range<usize>, Span)>,
    /// Whether an editor withheld the line ends and they were guessed, so that an error may be of our making.
    pub(crate) is_guess: bool,
}

impl Inline {
    /// The shader between the delimiters of `glsl! { … }`.
    pub(crate) fn from_group(group: &Group) -> Self {
        let source = group.span().source_text();
        let body = source.as_deref().and_then(|source| source.get(1..source.len().checked_sub(1)?));
        let mut flat = Flat::of(group.stream());
        if let Some(body) = body
            && let Some(ranges) = written::locate(body, &flat.lexemes)
        {
            let mut inline = Self::as_written(body, group.span(), 1);
            let indent = inline.text.len() - body.len();
            let ranges = ranges.into_iter().map(|range| range.start + indent..range.end + indent);
            inline.tokens = ranges.zip(flat.spans).collect();
            return inline;
        }
        flat.find_positions(group.span());
        let rebuilt = rebuild::rebuild(&flat.lexemes);
        let in_editor = source.is_none() && Span::call_site().source_text().is_none();
        let tokens = rebuilt.ranges.into_iter().zip(flat.spans).collect();
        Self { text: rebuilt.text, file: None, tokens, is_guess: rebuilt.is_guess && in_editor }
    }

    /// The shader `text`, which starts `skip` characters into `span` and is spelled there just so.
    pub(crate) fn as_written(text: &str, span: Span, skip: usize) -> Self {
        let lines = "\n".repeat(span.line().saturating_sub(1));
        // Keep the columns of the first line, unless nothing is on it.
        let columns = if text.starts_with('\n') { 0 } else { span.column().saturating_sub(1) + skip };
        Self { file: span.local_file(), ..Self::from_string(lines + &" ".repeat(columns) + text) }
    }

    /// A shader whose lines are not those of the Rust file.
    pub(crate) fn from_string(text: String) -> Self {
        Self { text, file: None, tokens: Vec::new(), is_guess: false }
    }

    /// The tokens that these bytes of the text came from; for no bytes, the token just before them.
    pub(crate) fn place(&self, bytes: &Range<usize>) -> Option<Place> {
        let last = self.tokens.partition_point(|(range, _)| range.start < bytes.end).saturating_sub(1);
        let first = self.tokens.partition_point(|(range, _)| range.end <= bytes.start).min(last);
        Some(Place { first: self.tokens.get(first)?.1, last: self.tokens.get(last)?.1 })
    }
}

/// Tokens as shader text on one line, such as the value of a `define`.
pub(crate) fn line_of(tokens: Vec<TokenTree>) -> String {
    rebuild::join(&Flat::of(tokens.into_iter().collect()).lexemes)
}

/// A tree of tokens as a list, without its doc comments.
#[derive(Default)]
struct Flat {
    lexemes: Vec<Lexeme>,
    spans: Vec<Span>,
}

impl Flat {
    /// Keeps its own stack, because groups nest as deep as the user likes and an editor's stack is small.
    fn of(stream: TokenStream) -> Self {
        let mut flat = Self::default();
        let mut open = vec![(stream.into_iter(), None)];
        while let Some((tokens, close)) = open.last_mut() {
            match tokens.next() {
                Some(TokenTree::Group(group)) if flat.drop_doc_comment(&group) => {}
                Some(TokenTree::Group(group)) => {
                    let marks = delimiters(&group);
                    if let Some((mark, _)) = marks {
                        flat.push(Kind::Open, mark.to_string(), group.span_open());
                    }
                    open.push((group.stream().into_iter(), marks.map(|(_, mark)| (mark, group.span_close()))));
                }
                Some(TokenTree::Punct(punct)) => {
                    let kind = if punct.spacing() == Spacing::Joint { Kind::Joined } else { Kind::Mark };
                    flat.push(kind, punct.as_char().to_string(), punct.span());
                }
                Some(TokenTree::Ident(ident)) => flat.push(Kind::Word, ident.to_string(), ident.span()),
                Some(TokenTree::Literal(literal)) => flat.push(Kind::Literal, literal.to_string(), literal.span()),
                None => {
                    if let Some((mark, span)) = *close {
                        flat.push(Kind::Close, mark.to_string(), span);
                    }
                    open.pop();
                }
            }
        }
        flat
    }

    fn push(&mut self, kind: Kind, text: String, span: Span) {
        self.lexemes.push(Lexeme { kind, text, position: None });
        self.spans.push(span);
    }

    /// If `group` ends the `#[doc = "…"]` that rustc makes of a doc comment, takes back its `#` or `#!`.
    fn drop_doc_comment(&mut self, group: &Group) -> bool {
        let length = match self.lexemes.as_slice() {
            [.., hash, bang] if hash.text == "#" && bang.text == "!" => 2,
            [.., hash] if hash.text == "#" => 1,
            _ => return false,
        };
        let is_doc = group.delimiter() == Delimiter::Bracket
            && group.stream().into_iter().next().is_some_and(|first| first.to_string() == "doc");
        if is_doc {
            self.lexemes.truncate(self.lexemes.len() - length);
            self.spans.truncate(self.lexemes.len());
        }
        is_doc
    }

    /// Gives a position to the tokens that have one of their own: a token that another macro made up shares its span
    /// with others, and an editor puts them all at one spot.
    fn find_positions(&mut self, whole: Span) {
        let (file, lines) = (whole.file(), whole.line()..=whole.end().line());
        for (lexeme, span) in self.lexemes.iter_mut().zip(&self.spans) {
            let (line, column, end) = (span.line(), span.column(), span.end());
            if end.line() == line && end.column() == column + lexeme.text.chars().count() {
                let is_substituted = !lines.contains(&line) || span.file() != file;
                lexeme.position = Some(Position { line, column, is_substituted });
            }
        }
    }
}

fn delimiters(group: &Group) -> Option<(char, char)> {
    match group.delimiter() {
        Delimiter::Parenthesis => Some(('(', ')')),
        Delimiter::Brace => Some(('{', '}')),
        Delimiter::Bracket => Some(('[', ']')),
        Delimiter::None => has_binary_operator(group).then_some(('(', ')')),
    }
}

/// Whether a fragment of `macro_rules!` is an expression such as `1 + 2`, which as in Rust must stay one operand.
/// Types, statements and blocks must not get parentheses.
fn has_binary_operator(fragment: &Group) -> bool {
    let mark = |token| if let TokenTree::Punct(punct) = token { Some(punct.as_char()) } else { None };
    let marks: String = fragment.stream().into_iter().skip(1).filter_map(mark).collect();
    let is_type = marks.contains('<') && fragment.stream().into_iter().last().and_then(mark) == Some('>');
    let is_assignment = ["==", "!=", "<=", ">="].iter().fold(marks.clone(), |it, by| it.replace(by, "")).contains('=');
    marks.contains(['+', '-', '*', '/', '%', '&', '|', '^', '<', '>', '=']) && !is_type && !is_assignment
}
