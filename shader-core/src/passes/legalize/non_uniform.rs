//! Which values come from one that the source marks as non-uniform, so that the mark survives their rebuilding.

use crate::ir::{Function, InstFlags, Operand};

pub(super) struct NonUniform(Vec<bool>);

impl NonUniform {
    pub(super) fn of(function: &Function) -> Self {
        let mut marks = Self(vec![false; function.insts.len()]);
        for &id in &function.body {
            marks.0[id.index()] = function.insts[id].flags.has(InstFlags::NON_UNIFORM)
                || function.operands_of(id).iter().any(|&operand| marks.has(operand));
        }
        marks
    }

    pub(super) fn has(&self, operand: Operand) -> bool {
        matches!(operand, Operand::Value(id) if self.0.get(id.index()) == Some(&true))
    }
}
