//! Drops the instructions that are no longer in a body, so that each copy of the function costs only what is left.

use crate::arena::Arena;
use crate::ir::{Function, InstId, Operand};

pub(super) fn run(function: &mut Function) {
    let mut insts = Arena::with_capacity(function.body.len());
    let mut operands = Arena::with_capacity(2 * function.body.len());
    let mut renumbered = vec![InstId::new(0); function.insts.len()];
    for id in &mut function.body {
        let mut inst = function.insts[*id];
        inst.operands = operands.push_list(&function.operands[inst.operands]);
        renumbered[id.index()] = insts.push(inst);
        *id = renumbered[id.index()];
    }
    for operand in operands.items_mut() {
        if let Operand::Value(id) = operand {
            *id = renumbered[id.index()];
        }
    }
    (function.insts, function.operands) = (insts, operands);
}
