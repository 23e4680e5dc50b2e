//! Common subexpressions: an instruction is not repeated where an equal one dominates.

use super::Simplifier;
use crate::hash_index::{HashIndex, mix};
use crate::ir::{Function, InstId, Kind, Operand};
use crate::passes::dominators::Block;
use crate::passes::effect::Effect;

pub(super) struct Table {
    index: HashIndex,
    /// The latest of each set of equal instructions.
    latest: Vec<(InstId, Block)>,
}

impl Table {
    pub(super) fn with_capacity(instructions: usize) -> Self {
        Self { index: HashIndex::with_capacity(instructions), latest: Vec::with_capacity(instructions) }
    }
}

impl Simplifier<'_> {
    pub(super) fn reuse(&mut self, id: InstId, effect: Effect) -> Option<Operand> {
        match effect {
            Effect::Acts => self.memory.forget(),
            Effect::Observes => self.memory.note_unknown_read(),
            _ => return self.equal_instruction(id, effect),
        }
        None
    }

    fn equal_instruction(&mut self, id: InstId, effect: Effect) -> Option<Operand> {
        let (function, table, here) = (&*self.editor.function, &mut self.subexpressions, self.dominators.current());
        let hash = hash(function, id);
        let Some(found) = table.index.find(hash, |position| are_equal(function, table.latest[position].0, id)) else {
            table.index.insert(hash, table.latest.len());
            table.latest.push((id, here));
            return None;
        };
        let (known, block) = table.latest[found];
        // In another block, other neighbours take part in a derivative.
        if block == here || (effect != Effect::Derivative && self.dominators.dominates(block)) {
            return Some(Operand::Value(known));
        }
        table.latest[found] = (id, here);
        None
    }
}

#[inline]
fn opcode(kind: Kind) -> u32 {
    match kind {
        Kind::Op(op) => op as u32,
        Kind::Math(op) => !(op as u32),
        _ => 0,
    }
}

/// Float operations are among these because only the payload of a NaN could tell the orders apart.
fn is_commutative(kind: Kind) -> bool {
    use spirv::Op::*;
    let Kind::Op(op) = kind else { return false };
    matches!(op, IAdd | IMul | FAdd | FMul | Dot | BitwiseAnd | BitwiseOr | BitwiseXor | IEqual | INotEqual)
        || matches!(op, LogicalAnd | LogicalOr | LogicalEqual | LogicalNotEqual | FOrdEqual | FUnordNotEqual)
}

fn hash(function: &Function, id: InstId) -> u32 {
    let inst = &function.insts[id];
    let (seed, is_commutative) = (mix(opcode(inst.kind), inst.ty.index() as u64), is_commutative(inst.kind));
    let mut hash = seed;
    for &operand in function.operands_of(id) {
        let (tag, number) = match operand {
            Operand::Value(value) => (0, value.index()),
            Operand::Constant(constant) => (1, constant.index()),
            Operand::Global(global) => (2, global.index()),
            Operand::Literal(word) => (3, word as usize),
            Operand::Undefined(_) | Operand::Type(_) | Operand::String(_) => (4, 0),
        };
        let key = (number as u64) << 3 | tag;
        hash = if is_commutative { hash.wrapping_add(mix(seed, key)) } else { mix(hash, key) };
    }
    hash
}

fn are_equal(function: &Function, first: InstId, second: InstId) -> bool {
    let (one, other) = (&function.insts[first], &function.insts[second]);
    let (ones, others) = (function.operands_of(first), function.operands_of(second));
    (opcode(one.kind), one.ty, one.flags) == (opcode(other.kind), other.ty, other.flags)
        && (ones == others || (is_commutative(one.kind) && ones.iter().eq(others.iter().rev())))
}
