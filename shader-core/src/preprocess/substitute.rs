//! What one use of a macro gives: its replacement with the arguments put in, and `#` and `##` carried out.

use std::ops::Range;

use super::expand::{Argument, Call};
use super::lexer::lex_made_text;
use super::macros::{MacroId, Piece, Role};
use super::preprocessor::Preprocessor;
use super::token::{SPACED, Token, TokenKind};
use crate::source::Span;

/// What a message counts as in tokens, since a warning does not stop the expansion that repeats it.
const MESSAGE_COST: usize = 100;

impl Preprocessor<'_, '_> {
    /// Appends to the waiting tokens those that `call` gives. `None` if the preprocessor has stopped.
    pub(super) fn substitute(&mut self, id: MacroId, call: &Call) -> Option<()> {
        let definition = &self.macros.definitions.as_slice()[id];
        let (pieces, is_variadic) = (definition.pieces.start..definition.pieces.end, definition.is_variadic);
        self.spend(pieces.end - pieces.start + 1, call.span)?;
        let shift = self.add_expansion(id, call.span)?;
        self.put_pieces(pieces, call, shift, is_variadic)
    }

    /// Outputs the one token that the macro used at `name` stands for.
    pub(super) fn put_synonym(&mut self, id: MacroId, name: Token, mut synonym: Token) {
        if self.spend(2, name.span).is_some()
            && let Some(shift) = self.add_expansion(id, name.span)
        {
            synonym.span.start += shift;
            synonym.span.end += shift;
            synonym.space_like(name);
            self.out.push(synonym);
        }
    }

    /// What to add to a position in the definition to move it to a new expansion.
    #[inline]
    fn add_expansion(&mut self, id: MacroId, call: Span) -> Option<u32> {
        let definition = &self.macros.definitions.as_slice()[id];
        let shift = self.session.sources.add_expansion(definition.name.text, definition.replacement, call);
        if shift.is_none() {
            self.fatal(call, "macros expand past the limit of 2 GiB of text".into());
        }
        shift
    }

    /// `shift` is from [`Self::add_expansion`]. It recurses only into `__VA_OPT__`.
    fn put_pieces(&mut self, pieces: Range<usize>, call: &Call, shift: u32, is_variadic: bool) -> Option<()> {
        // Where the left operand of a `##` starts. It is empty if that is where the right one starts.
        let mut operand_start = self.expander.waiting.len();
        let mut at = pieces.start;
        while at < pieces.end {
            let (defined, start) = (&self.macros.pieces.as_slice()[at], self.expander.waiting.len());
            let span = Span { start: defined.token.span.start + shift, end: defined.token.span.end + shift };
            at += 1;
            if let Piece { role: Role::Itself, is_quoted: false, is_pasted: false, token } = *defined {
                self.expander.waiting.push(Token { span, ..token });
                operand_start = start;
                continue;
            }
            let piece = Piece { token: Token { span, ..defined.token }, ..*defined };
            match piece.role {
                Role::Itself => self.expander.waiting.push(piece.token),
                Role::Argument(position) => self.put_tokens(self.argument(call, position).expanded, &piece)?,
                Role::RawArgument(position) => self.put_tokens(self.argument(call, position).raw, &piece)?,
                Role::Optional(length) => {
                    let inside = at..at + length as usize;
                    at = inside.end;
                    if self.expander.arguments.last().is_some_and(|rest| rest.expanded.0 < rest.expanded.1) {
                        self.put_pieces(inside, call, shift, is_variadic)?;
                    }
                }
                Role::Misplaced => {
                    self.report_misplaced(piece);
                    continue;
                }
            }
            if piece.is_quoted {
                self.quote(start, piece.token)?;
            }
            if !piece.is_pasted {
                operand_start = start;
            } else if operand_start < start {
                let rest = self.expander.arguments.len() - call.first_argument;
                let is_rest = is_variadic && piece.role == Role::RawArgument(rest as u16 - 1);
                self.paste(start, is_rest)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn argument(&self, call: &Call, position: u16) -> Argument {
        self.expander.arguments.as_slice()[call.first_argument + position as usize]
    }

    fn put_tokens(&mut self, (start, end): (usize, usize), parameter: &Piece) -> Option<()> {
        if start < end {
            self.spend(end - start, parameter.token.span)?;
            let first = self.expander.waiting.len();
            self.expander.waiting.extend_from_slice(&self.expander.argument_tokens[start..end]);
            self.expander.waiting.as_mut_slice()[first].space_like(parameter.token);
        }
        Some(())
    }

    fn report_misplaced(&mut self, piece: Piece) {
        let message = match piece.token.kind {
            TokenKind::HashHash if !piece.is_quoted => "`##` needs a token on each side",
            _ => "`#` in a macro must be followed by one of its parameters",
        };
        self.error(piece.token.span, message);
    }

    /// Replaces the waiting tokens from `start` on with a string that spells them.
    fn quote(&mut self, start: usize, parameter: Token) -> Option<()> {
        let (mut text, mut spelling) = (String::new(), String::new());
        for position in start..self.expander.waiting.len() {
            let token = self.expander.waiting[position];
            if position > start && token.marks & SPACED != 0 {
                text.push(' ');
            }
            spelling.clear();
            token.spell(&self.session.names, &mut spelling);
            self.spend(spelling.len(), parameter.span)?;
            match token.kind {
                TokenKind::String | TokenKind::Character => {
                    text += &spelling.replace('\\', "\\\\").replace('"', "\\\"")
                }
                _ => text += &spelling,
            }
        }
        let text = self.session.names.intern(&text);
        self.expander.waiting.truncate(start);
        self.expander.waiting.push(Token {
            kind: TokenKind::String,
            marks: parameter.marks & SPACED,
            text,
            ..parameter
        });
        Some(())
    }

    /// Joins the waiting token at `right`, if there is one, to the one before it.
    fn paste(&mut self, right: usize, is_variadic_argument: bool) -> Option<()> {
        let waiting = &mut self.expander.waiting;
        let left = waiting[right - 1];
        // `, ## __VA_ARGS__` pastes nothing, and drops the comma if no argument follows it.
        if is_variadic_argument && left.kind == TokenKind::Comma {
            if right == waiting.len() {
                waiting.pop();
            }
            return Some(());
        }
        let Some(&second) = waiting.get(right) else { return Some(()) };
        let (mut text, span) = (String::new(), left.span.to(second.span));
        left.spell(&self.session.names, &mut text);
        second.spell(&self.session.names, &mut text);
        self.spend(text.len(), span)?;
        match *lex_made_text(text, span, &mut self.session.names) {
            [mut pasted] if pasted.kind != TokenKind::Stray => {
                pasted.space_like(left);
                self.expander.waiting[right - 1] = pasted;
                self.expander.waiting.remove(right);
            }
            _ => {
                self.report_bad_paste(left, second, span);
                self.spend(MESSAGE_COST, span)?;
            }
        }
        Some(())
    }

    fn report_bad_paste(&mut self, left: Token, right: Token, span: Span) {
        let (left, right) = (self.spell(&[left]), self.spell(&[right]));
        self.glsl_error(span, format!("pasting `{left}` and `{right}` does not give one token"))
            .help("if they are meant to stay two tokens, remove the `##`");
    }

    /// `_Pragma("…")`, whose argument is expanded already.
    pub(super) fn pragma_operator(&mut self, call: &Call) {
        let (start, end) = self.argument(call, 0).expanded;
        let [Token { kind: TokenKind::String, text, .. }] = self.expander.argument_tokens[start..end] else {
            self.error(call.span, "`_Pragma` takes one string");
            return;
        };
        let parts: Vec<String> =
            self.session.names.text(text).split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
        let text = parts.join("\\");
        if self.spend(text.len(), call.span).is_some() {
            let tokens = lex_made_text(text, call.span, &mut self.session.names);
            self.pragma(&tokens, call.span);
        }
    }
}
