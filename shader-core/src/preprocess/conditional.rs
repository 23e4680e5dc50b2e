//! `#if` and its kin, and noticing the include guards that they form.

use super::expand::Mode;
use super::preprocessor::{Preprocessor, span_of};
use super::token::{Token, TokenKind};
use crate::source::Span;
use crate::symbol::Symbol;

/// An `#if` that has not met its `#endif`.
pub(super) struct Conditional {
    span: Span,
    else_span: Option<Span>,
    /// Whether all of it lies in text that is left out.
    is_skipped: bool,
    is_decided: bool,
}

/// What decides whether a branch is taken.
#[derive(Clone, Copy)]
pub(super) enum Test {
    Expression,
    Defined,
    NotDefined,
    Always,
}

/// Whether all of a file lies in one `#ifndef`, so that it need not be read while that macro is defined.
#[derive(Clone, Copy)]
pub(super) enum Guard {
    /// Nothing has been read yet.
    Unknown,
    Open(Symbol),
    Closed(Symbol),
    Absent,
}

impl Preprocessor<'_, '_> {
    pub(super) fn open_conditional(&mut self, line: &[Token], test: Test) {
        if let Some(guard) = self.guard_at_depth(0) {
            *guard = match (*guard, test, line) {
                (Guard::Unknown, Test::NotDefined, [_, _, name]) => Guard::Open(name.text),
                _ => Guard::Absent,
            };
        }
        let is_skipped = self.is_skipping;
        let is_taken = !is_skipped && self.holds(line, test);
        let is_decided = is_skipped || is_taken;
        self.conditionals.push(Conditional { span: span_of(line), else_span: None, is_skipped, is_decided });
        self.is_skipping = !is_taken;
    }

    pub(super) fn next_branch(&mut self, line: &[Token], test: Test) {
        let Some(innermost) = self.innermost_conditional(line) else { return };
        if let Some(guard) = self.guard_at_depth(1) {
            *guard = Guard::Absent;
        }
        let Conditional { else_span, is_skipped, is_decided, .. } = self.conditionals[innermost];
        if let Some(else_span) = else_span {
            let message = format!("`#{}` cannot follow `#else`", self.spell(&line[1..2]));
            self.error(span_of(&line[..2]), message).label(else_span, "the last branch starts here");
        }
        if let Test::Always = test {
            self.conditionals[innermost].else_span = Some(span_of(line));
            if !is_skipped {
                self.expect_line_end(line, 2);
            }
        }
        let is_taken = !is_decided && self.holds(line, test);
        self.conditionals[innermost].is_decided |= is_taken;
        self.is_skipping = !is_taken;
    }

    pub(super) fn end_conditional(&mut self, line: &[Token]) {
        let Some(innermost) = self.innermost_conditional(line) else { return };
        if let Some(guard) = self.guard_at_depth(1)
            && let Guard::Open(name) = *guard
        {
            *guard = Guard::Closed(name);
        }
        self.is_skipping = self.conditionals[innermost].is_skipped;
        self.conditionals.truncate(innermost);
        if !self.is_skipping {
            self.expect_line_end(line, 2);
        }
    }

    /// Reports and ends the conditionals that a file leaves open, which are those after the first `outer`.
    pub(super) fn close_conditionals(&mut self, outer: usize) {
        if self.conditionals.len() > outer {
            let span = self.conditionals[self.conditionals.len() - 1].span;
            self.error(span, "this conditional has no `#endif` in its file");
            self.conditionals.truncate(outer);
            self.is_spoiled |= self.is_skipping;
            self.is_skipping = false;
        }
    }

    pub(super) fn note_unguarded_directive(&mut self) {
        if let Some(guard) = self.guard_at_depth(0) {
            *guard = Guard::Absent;
        }
    }

    /// The current file's guard, if exactly `depth` of its conditionals are open.
    fn guard_at_depth(&mut self, depth: usize) -> Option<&mut Guard> {
        let file = self.open.last_mut()?;
        if self.conditionals.len() == file.outer_conditionals + depth { Some(&mut file.guard) } else { None }
    }

    fn innermost_conditional(&mut self, line: &[Token]) -> Option<usize> {
        if self.conditionals.len() > self.open.last()?.outer_conditionals {
            return Some(self.conditionals.len() - 1);
        }
        self.error(span_of(&line[..2]), format!("`#{}` without `#if`", self.spell(&line[1..2])));
        None
    }

    fn holds(&mut self, line: &[Token], test: Test) -> bool {
        match test {
            Test::Always => true,
            Test::Expression => {
                let tokens = self.expand_line(&line[2..], span_of(line), Mode::Condition);
                let mut at = 0;
                let Some(value) = self.evaluate(&tokens, &mut at) else { return false };
                if !matches!(tokens[at].kind, TokenKind::End) {
                    self.expected("an operator or the end of the condition", &tokens, at);
                }
                value != 0
            }
            Test::Defined | Test::NotDefined => {
                let Some(&name @ Token { kind: TokenKind::Name, .. }) = line.get(2) else {
                    self.expected("the name of a macro", line, 2);
                    return false;
                };
                self.expect_line_end(line, 3);
                self.is_defined(name) == matches!(test, Test::Defined)
            }
        }
    }
}
