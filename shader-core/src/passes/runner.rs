//! Runs passes over a function: one at a time, or together until they find nothing more.

use super::simplify::{Floats, Settings};
use super::variables::Which;
use super::{dead_code, promote, simplify, split, unroll};
use crate::ir::{Function, FunctionId, Module};
use crate::limits;
use crate::session::Session;

/// Bounds the time spent on a function in which each round opens up one thing more.
const MAX_ROUNDS: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(super) enum Pass {
    Split(Which),
    Promote(Which),
    Simplify(Which, Outlook),
    DeadCode,
    Unroll,
}

/// What may yet happen to a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    /// It may be inlined, or have its loops unrolled.
    MayBeCopied,
    Final,
}

pub(super) struct Runner<'a> {
    pub(super) session: &'a mut Session,
    /// How many more instructions the passes may add.
    pub(super) growth: usize,
    /// How many more instructions may go through a second or later round.
    revisits: usize,
    /// How many more operations on floats may be computed.
    float_folds: usize,
    floats: Floats,
}

impl<'a> Runner<'a> {
    pub(super) fn new(session: &'a mut Session, module: &Module) -> Self {
        let (revisits, float_folds) = (limits::REVISITED_INSTRUCTIONS, limits::FOLDED_FLOAT_OPERATIONS);
        Self { session, growth: 0, revisits, float_folds, floats: Floats::of(module) }
    }

    /// Lets the passes add `least` instructions, and a few times those of `functions` as far as a shader may have them.
    pub(super) fn allow_growth(&mut self, module: &Module, functions: &[FunctionId], least: usize) {
        let size: usize = functions.iter().map(|&id| module.functions[id].body.len()).sum();
        self.growth = least + (4 * size).min(limits::INSTRUCTIONS.saturating_sub(size));
    }

    /// Gives whether the pass has left work for the others.
    pub(super) fn apply(&mut self, pass: Pass, module: &mut Module, function: &mut Function) -> bool {
        let opens_more = match pass {
            Pass::Split(which) => split::run(module, function, which, &mut self.growth),
            Pass::Promote(which) => promote::run(module, function, which),
            Pass::Simplify(which, outlook) => {
                let (merges_accesses, seals_constructs) = (which == Which::All, outlook == Outlook::MayBeCopied);
                let settings = Settings { floats: self.floats, merges_accesses, seals_constructs };
                simplify::run(module, function, settings, &mut self.float_folds)
            }
            Pass::DeadCode => dead_code::run(module, function),
            Pass::Unroll => unroll::run(module, function, &mut self.growth),
        };
        verify(self.session, &pass, module, function);
        opens_more
    }

    /// Runs all passes but inlining.
    pub(super) fn optimize(&mut self, module: &mut Module, function: &mut Function, outlook: Outlook) {
        let (mut may_unroll, mut is_stale) = (unroll::is_asked_for(function), true);
        for round in 0..MAX_ROUNDS {
            if round > 0 {
                let Some(left) = self.revisits.checked_sub(function.body.len()) else { return };
                self.revisits = left;
            }
            is_stale |= self.apply(Pass::Split(Which::All), module, function);
            is_stale |= self.apply(Pass::Promote(Which::All), module, function);
            if !is_stale {
                if !may_unroll {
                    return;
                }
                may_unroll = self.apply(Pass::Unroll, module, function);
            }
            let outlook = if may_unroll { Outlook::MayBeCopied } else { outlook };
            is_stale = self.apply(Pass::Simplify(Which::All, outlook), module, function);
            is_stale |= self.apply(Pass::DeadCode, module, function);
        }
    }
}

/// In tests of the compiler, panics if `step` has left the function broken.
#[cfg(any(test, feature = "verify-ir"))]
pub(super) fn verify(session: &Session, step: &dyn std::fmt::Debug, module: &mut Module, function: &Function) {
    // It costs more than the passes do, and would be most of what the tests of oversized shaders measure.
    const MOST_INSTRUCTIONS: usize = 200_000;
    if function.body.len() <= MOST_INSTRUCTIONS
        && let Err((position, problem)) = super::verify::function(module, function)
    {
        let text = super::text::function(&session.names, module, function, Some(position));
        panic!("the IR is broken after {step:?}: {problem}\n{text}");
    }
}

#[cfg(not(any(test, feature = "verify-ir")))]
#[inline(always)]
pub(super) fn verify(_: &Session, _: &dyn std::fmt::Debug, _: &mut Module, _: &Function) {}

pub(super) fn verify_all(session: &Session, step: &str, module: &mut Module) {
    if cfg!(any(test, feature = "verify-ir")) {
        for id in super::calls::bottom_up(module) {
            super::edit::with_function(module, id, |module, function| verify(session, &step, module, function));
        }
    }
}
