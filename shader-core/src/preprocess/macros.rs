//! The macros that are defined, found by symbol.

use std::ops::Range;

use super::token::{PAINTED, SPECIAL, Token, TokenKind};
use crate::source::Span;
use crate::symbol::Symbol;

/// A position in [`Macros::definitions`].
pub(super) type MacroId = usize;

pub(super) struct Macro {
    pub(super) name: Token,
    /// The whole `#define`.
    pub(super) span: Span,
    /// From the first token of the replacement to the last.
    pub(super) replacement: Span,
    /// Its part of [`Macros::pieces`].
    pub(super) pieces: Range<usize>,
    /// Its part of [`Macros::parameters`]; `None` if it is used without parentheses.
    pub(super) parameters: Option<Range<usize>>,
    /// Whether the last parameter takes all arguments that are left.
    pub(super) is_variadic: bool,
    /// A bit for each parameter whose argument is needed expanded. The highest stands for all from there on.
    pub(super) expanded_parameters: u64,
    /// Whether it is being expanded, so that its name stands for itself.
    pub(super) is_active: bool,
}

/// A token of a macro's replacement, with what becomes of it.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) token: Token,
    pub(super) role: Role,
    /// Whether `#` comes before it.
    pub(super) is_quoted: bool,
    /// Whether `##` comes before it, or before its `#`.
    pub(super) is_pasted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Itself,
    /// The argument at this position, expanded.
    Argument(u16),
    /// The argument at this position, as it is written.
    RawArgument(u16),
    /// `__VA_OPT__`, which holds this many of the pieces that follow.
    Optional(u32),
    /// A `#` or `##` that lacks an operand. As in other GLSL compilers, only using the macro is an error.
    Misplaced,
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// Nothing, unless it is predefined.
    Unset,
    /// Nothing, even if it was predefined.
    Removed,
    Macro(u32),
}

#[derive(Default)]
pub(super) struct Macros {
    /// By symbol, at least as far as the last that was ever set.
    meanings: Vec<Meaning>,
    /// Every definition so far, since one may be replaced while its arguments are being read.
    pub(super) definitions: Vec<Macro>,
    pub(super) pieces: Vec<Piece>,
    pub(super) parameters: Vec<Symbol>,
    /// What `#pragma push_macro` has put aside.
    pub(super) saved: Vec<(Symbol, Meaning)>,
}

impl Macros {
    #[inline(always)]
    pub(super) fn meaning(&self, name: Symbol) -> Meaning {
        let meanings = self.meanings.as_slice();
        if name.index() < meanings.len() { meanings[name.index()] } else { Meaning::Unset }
    }

    #[inline(always)]
    pub(super) fn find(&self, name: Symbol) -> Option<MacroId> {
        if let Meaning::Macro(id) = self.meaning(name) { Some(id as usize) } else { None }
    }

    pub(super) fn set(&mut self, name: Symbol, meaning: Meaning) {
        if name.index() >= self.meanings.len() {
            self.meanings.resize(name.index() + 64, Meaning::Unset);
        }
        self.meanings[name.index()] = meaning;
    }

    pub(super) fn add(&mut self, definition: Macro) {
        if self.definitions.is_empty() {
            self.definitions.reserve(32);
        }
        self.set(definition.name.text, Meaning::Macro(self.definitions.len() as u32));
        self.definitions.push(definition);
    }

    /// The replacement of a macro like `#define half float`: one token that needs no further look.
    #[inline]
    pub(super) fn synonym(&self, id: MacroId) -> Option<Token> {
        let Range { start, end } = self.definitions.as_slice()[id].pieces;
        if end != start + 1 {
            return None;
        }
        let Piece { token, role: Role::Itself, .. } = self.pieces.as_slice()[start] else { return None };
        if token.marks & SPECIAL == 0 && self.find(token.text).is_none() { Some(token) } else { None }
    }

    /// The position of the first token from `at` on that may not stand for itself, or the number of tokens.
    pub(super) fn next_candidate(&self, tokens: &[Token], mut at: usize) -> usize {
        let meanings = self.meanings.as_slice();
        let (count, known) = (tokens.len(), meanings.len());
        while at < count {
            let token = &tokens[at];
            let index = token.text.index();
            // The empty name stands in for those past the table, which needs no branch.
            let index = if index < known { index } else { 0 };
            let is_macro =
                known != 0 && matches!(meanings[index], Meaning::Macro(_)) && matches!(token.kind, TokenKind::Name);
            if (is_macro || token.marks & SPECIAL != 0) && token.marks & PAINTED == 0 {
                break;
            }
            at += 1;
        }
        at
    }
}
