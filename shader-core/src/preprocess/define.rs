//! `#define` and `#undef`.

use std::ops::Range;

use super::cache::Contents;
use super::macros::{Macro, Macros, Meaning, Piece, Role};
use super::preprocessor::{Preprocessor, span_of};
use super::reader::Reader;
use super::token::{SPACED, SPECIAL, Token, TokenKind};
use crate::limits;
use crate::source::Span;

impl Preprocessor<'_, '_> {
    /// Defines the macros of the options, each from a text of its own so that none can spill into the next.
    pub(super) fn define_options(&mut self) {
        let mut line = Vec::new();
        for (name, replacement) in &self.input.options.defines {
            let text = format!("#define {name} {replacement}").replace(['\n', '\r', '\0'], " ");
            let Some(contents) = Contents::new(&text) else { continue };
            let Some(start) = self.add_source("<define>".into(), &contents, Span::NONE) else { return };
            line.clear();
            Reader::new(contents, start).read_directive(&mut self.session.names, &mut line);
            let name_end = start as usize + "#define ".len() + name.len();
            if name.trim().is_empty() || (!name.ends_with(')') && line[2].span.end as usize != name_end) {
                self.error(span_of(&line), format!("`{name}` cannot be the name of a macro"));
            } else if let Some(definition) = self.definition(&line) {
                self.macros.add(definition);
            }
        }
    }

    pub(super) fn define(&mut self, line: &[Token]) {
        let Some(definition) = self.definition(line) else { return };
        let name = definition.name;
        if let Some(earlier) = self.macros.find(name.text) {
            let earlier = &self.macros.definitions[earlier];
            if self.macros.are_alike(earlier, &definition) {
                return;
            }
            let (earlier, text) = (earlier.span, self.spell(&[name]));
            self.glsl_error(name.span, format!("the macro `{text}` is defined again, differently"))
                .label(earlier, "first defined here")
                .help(format!("put `#undef {text}` before this, or `#ifndef {text}` around it"));
        } else if !self.may_change(name, "defined") {
            return;
        }
        self.macros.add(definition);
    }

    pub(super) fn undefine(&mut self, line: &[Token]) {
        let Some(name) = self.macro_name(line) else { return };
        self.expect_line_end(line, 3);
        if self.may_change(name, "undefined") {
            self.macros.set(name.text, Meaning::Removed);
        }
    }

    /// `#pragma push_macro("NAME")` and `#pragma pop_macro("NAME")`.
    pub(super) fn save_or_restore_macro(&mut self, tokens: &[Token]) {
        let Some(&Token { kind: TokenKind::String, text: name, .. }) = tokens.get(2) else {
            self.expected("the name of a macro in quotes", tokens, 2);
            return;
        };
        if self.macros.saved.len() > limits::SAVED_MACROS {
            self.fatal(tokens[0].span, format!("`push_macro` is past the limit of {} macros", limits::SAVED_MACROS));
        } else if self.name_of(tokens[0]) == b"push_macro" {
            self.macros.saved.push((name, self.macros.meaning(name)));
        } else if let Some(position) = self.macros.saved.iter().rposition(|saved| saved.0 == name) {
            let (_, meaning) = self.macros.saved.remove(position);
            self.macros.set(name, meaning);
        }
    }

    fn macro_name(&mut self, line: &[Token]) -> Option<Token> {
        match line {
            [_, _, name @ Token { kind: TokenKind::Name, .. }, ..] => Some(*name),
            _ => {
                self.expected("the name of a macro", line, 2);
                None
            }
        }
    }

    /// Whether the language lets a shader define or undefine `name`. If not, it is reported.
    fn may_change(&mut self, name: Token, change: &str) -> bool {
        if name.marks & SPECIAL == 0 {
            return true;
        }
        let reason = match self.name_of(name) {
            b"defined" => "it is an operator of the preprocessor",
            _ if self.is_hlsl => return true,
            [b'G', b'L', b'_', ..] if !self.may_define_extensions => "names that start with `GL_` are reserved",
            b"__LINE__" | b"__FILE__" | b"__VERSION__" if self.version.0.es => "it is predefined",
            _ => return true,
        };
        self.error(name.span, format!("`{}` cannot be {change}: {reason}", self.spell(&[name])));
        false
    }

    fn definition(&mut self, line: &[Token]) -> Option<Macro> {
        let name = self.macro_name(line)?;
        let mut definition = Macro {
            name,
            span: span_of(line),
            replacement: name.span,
            pieces: 0..0,
            parameters: None,
            is_variadic: false,
            expanded_parameters: 0,
            is_active: false,
        };
        let start = match line {
            [_, _, _, Token { kind: TokenKind::OpenParen, marks, .. }, ..] if *marks & SPACED == 0 => {
                self.parameters(line, &mut definition)?
            }
            _ => 3,
        };
        if start < line.len() {
            definition.replacement = span_of(&line[start..]);
        }
        let first = self.macros.pieces.len();
        self.add_pieces(&line[start..], &mut definition, true)?;
        definition.pieces = first..self.macros.pieces.len();
        Some(definition)
    }

    /// Reads the parameters, and returns the position after their `)`.
    fn parameters(&mut self, line: &[Token], definition: &mut Macro) -> Option<usize> {
        let kind_at = |position: usize| line.get(position).map_or(TokenKind::End, |token| token.kind);
        let (first, mut at) = (self.macros.parameters.len(), 4);
        while at > 4 || kind_at(at) != TokenKind::CloseParen {
            let name = match kind_at(at) {
                TokenKind::Name => line[at].text,
                TokenKind::Ellipsis => self.session.names.intern("__VA_ARGS__"),
                _ => {
                    self.expected("the name of a parameter", line, at);
                    return None;
                }
            };
            let earlier = &self.macros.parameters[first..];
            if earlier.len() == limits::MACRO_PARAMETERS {
                self.error(line[at].span, format!("the macro is past the limit of {} parameters", earlier.len()));
                return None;
            }
            if earlier.contains(&name) {
                self.error(line[at].span, format!("two parameters are called `{}`", self.session.names.text(name)));
                return None;
            }
            self.macros.parameters.push(name);
            at += usize::from(kind_at(at) == TokenKind::Name);
            definition.is_variadic = kind_at(at) == TokenKind::Ellipsis;
            at += usize::from(definition.is_variadic);
            match kind_at(at) {
                TokenKind::CloseParen => break,
                TokenKind::Comma if !definition.is_variadic => at += 1,
                _ => {
                    self.expected(if definition.is_variadic { "`)`" } else { "`,` or `)`" }, line, at);
                    return None;
                }
            }
        }
        definition.parameters = Some(first..self.macros.parameters.len());
        Some(at + 1)
    }

    /// Appends the pieces for `tokens`, which are a whole replacement or the inside of a `__VA_OPT__`.
    fn add_pieces(&mut self, tokens: &[Token], definition: &mut Macro, is_whole: bool) -> Option<()> {
        let parameters = definition.parameters.clone().unwrap_or(0..0);
        let is_paste = |at: usize| at < tokens.len() && matches!(tokens[at].kind, TokenKind::HashHash);
        let (mut at, mut is_pasted) = (0, false);
        while at < tokens.len() {
            let mut piece = Piece { token: tokens[at], role: Role::Itself, is_quoted: false, is_pasted };
            at += 1;
            is_pasted = is_paste(at - 1) && at > 1 && at < tokens.len();
            match piece.token.kind {
                _ if is_pasted => continue,
                TokenKind::HashHash => piece.role = Role::Misplaced,
                TokenKind::Hash if definition.parameters.is_some() => {
                    piece.role = Role::Misplaced;
                    if let Some(&(mut operand)) = tokens.get(at) {
                        operand.space_like(piece.token);
                        (piece.token, piece.is_quoted, at) = (operand, true, at + 1);
                    }
                }
                _ => {}
            }
            if let Some(position) = self.macros.parameter_position(&parameters, piece.token) {
                let is_raw = piece.is_quoted || piece.is_pasted || is_paste(at);
                piece.role = if is_raw { Role::RawArgument(position) } else { Role::Argument(position) };
                definition.expanded_parameters |= u64::from(!is_raw) << position.min(63);
            } else if definition.is_variadic && is_whole && self.name_of(piece.token) == b"__VA_OPT__" {
                at += self.add_optional(piece, &tokens[at..], definition)?;
                definition.expanded_parameters |= 1 << (parameters.len() - 1).min(63);
                continue;
            }
            self.macros.pieces.push(piece);
        }
        Some(())
    }

    /// Appends a `__VA_OPT__` and what it holds, and returns how many of the tokens after it that took.
    fn add_optional(&mut self, piece: Piece, tokens: &[Token], definition: &mut Macro) -> Option<usize> {
        let mut depth = 0;
        let close = tokens.iter().position(|token| {
            depth += i32::from(token.kind == TokenKind::OpenParen) - i32::from(token.kind == TokenKind::CloseParen);
            depth <= 0
        });
        let Some(close @ 1..) = close else {
            self.error(piece.token.span, "`__VA_OPT__` must be followed by tokens in parentheses");
            return None;
        };
        let position = self.macros.pieces.len();
        self.macros.pieces.push(piece);
        self.add_pieces(&tokens[1..close], definition, false)?;
        self.macros.pieces[position].role = Role::Optional((self.macros.pieces.len() - position - 1) as u32);
        Some(close + 1)
    }
}

impl Macros {
    #[inline]
    fn parameter_position(&self, parameters: &Range<usize>, token: Token) -> Option<u16> {
        let mut at = if let TokenKind::Name = token.kind { parameters.start } else { return None };
        while at < parameters.end {
            if self.parameters.as_slice()[at].index() == token.text.index() {
                return Some((at - parameters.start) as u16);
            }
            at += 1;
        }
        None
    }

    /// Whether one definition may follow the other: they have the same parameters, tokens and spacing.
    fn are_alike(&self, a: &Macro, b: &Macro) -> bool {
        let parameters = |of: &Macro| of.parameters.clone().map(|range| &self.parameters[range]);
        let (a_pieces, b_pieces) = (&self.pieces[a.pieces.clone()], &self.pieces[b.pieces.clone()]);
        let key = |position: usize, piece: &Piece| {
            let is_spaced = position > 0 && !piece.is_pasted && piece.token.marks & SPACED != 0;
            (piece.token.kind, piece.token.text, piece.role, piece.is_quoted, piece.is_pasted, is_spaced)
        };
        (parameters(a), a.is_variadic, a_pieces.len()) == (parameters(b), b.is_variadic, b_pieces.len())
            && (0..a_pieces.len()).all(|at| key(at, &a_pieces[at]) == key(at, &b_pieces[at]))
    }
}
