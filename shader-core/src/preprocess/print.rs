//! Preprocessed tokens as text that compiles to the same module, with each line under its own number.

use std::fmt::Write;
use std::path::Path;

use super::token::{SPACED, STARTS_LINE, Token, TokenKind, spelled};
use super::{Behavior, Directive, DirectiveKind, Preprocessed};
use crate::Language;
use crate::session::Session;
use crate::source::Span;

/// A longer run of empty lines becomes a `#line`.
const MOST_EMPTY_LINES: u32 = 8;

pub(crate) fn print(session: &Session, source: &Preprocessed, language: Language) -> String {
    let (version, version_span) = source.version;
    let is_glsl = language == Language::Glsl;
    let own_path = session.sources.place(version_span).map(|place| &*session.sources.files()[place.file].path);
    let line_bias = u32::from(is_glsl && !version.es && version.number < 330);
    let mut printer = Printer { session, text: String::new(), path: own_path, line: 1, line_bias, previous: None };
    if is_glsl && version_span.start != version_span.end {
        printer.text = format!("#version {}{}", version.number, if version.es { " es" } else { "" });
        printer.end_line();
    }
    let mut directives = source.directives.iter().peekable();
    for (position, &token) in source.tokens.iter().enumerate() {
        while let Some(directive) = directives.next_if(|directive| directive.position <= position) {
            printer.directive(directive);
        }
        if token.kind != TokenKind::End {
            printer.token(token);
        }
    }
    printer.finish_line();
    printer.text
}

struct Printer<'a> {
    session: &'a Session,
    text: String,
    /// The file and the line that a compiler would take the current line for.
    path: Option<&'a Path>,
    line: u32,
    /// What the language adds to the number in `#line`.
    line_bias: u32,
    /// The last token, if the current line has any.
    previous: Option<Token>,
}

impl Printer<'_> {
    fn token(&mut self, token: Token) {
        if token.marks & STARTS_LINE != 0 || self.previous.is_none() {
            self.go_to(token.span);
        }
        if self.previous.is_some_and(|previous| token.marks & SPACED != 0 || may_merge(previous, token)) {
            self.text.push(' ');
        }
        token.spell(&self.session.names, &mut self.text);
        self.previous = Some(token);
    }

    fn directive(&mut self, directive: &Directive) {
        self.finish_line();
        self.go_to(directive.span);
        let names = &self.session.names;
        self.text += &match &directive.kind {
            DirectiveKind::Pragma(tokens) => format!("#pragma {}", spelled(tokens, names)),
            DirectiveKind::Extension(name, behavior) => {
                let behavior = match behavior {
                    Behavior::Require => "require",
                    Behavior::Enable => "enable",
                    Behavior::Warn => "warn",
                    Behavior::Disable => "disable",
                };
                format!("#extension {} : {behavior}", names.text(*name))
            }
        };
        self.end_line();
    }

    /// Moves to the line of `span`, and indents it as the source does.
    fn go_to(&mut self, span: Span) {
        let sources = &self.session.sources;
        let Some(place) = sources.place(span) else { return };
        let file = &sources.files()[place.file];
        let (path, line) = file.presumed_line(place.start);
        if self.path == Some(path) && line == self.line && self.previous.is_some() {
            return;
        }
        self.finish_line();
        if self.path != Some(path) || line < self.line || line - self.line > MOST_EMPTY_LINES {
            _ = write!(self.text, "#line {}", line.saturating_sub(self.line_bias));
            if self.path != Some(path) {
                let name = path.to_string_lossy().replace('\\', "\\\\").replace(['"', '\n', '\r'], "_");
                _ = write!(self.text, " \"{name}\"");
            }
            self.text.push('\n');
            (self.path, self.line) = (Some(path), line);
        }
        while self.line < line {
            self.end_line();
        }
        let before = &file.text.written()[file.text.line_around(place.start).0..place.start];
        self.text.extend(before.chars().take(200).take_while(|character| matches!(character, ' ' | '\t')));
    }

    fn finish_line(&mut self) {
        if self.previous.is_some() {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        (self.line, self.previous) = (self.line.saturating_add(1), None);
    }
}

/// Whether two tokens that a macro brought together might be read as others without a space between.
fn may_merge(first: Token, second: Token) -> bool {
    use TokenKind::*;
    let stands_alone = |kind| {
        matches!(kind, OpenParen | CloseParen | OpenBracket | CloseBracket | OpenBrace | CloseBrace | Comma | Semicolon)
    };
    match (first.kind, second.kind) {
        _ if first.span.end == second.span.start => false,
        (a, b) if stands_alone(a) || stands_alone(b) => false,
        (Name, Name | Number) | (Number, _) | (Dot, Number) => true,
        (Name, _) | (_, Name | Number) => false,
        _ => true,
    }
}
