//! Common subexpressions: an instruction is not repeated where an equal one dominates.

use super::Simplifier;
use crate::hash_index::{HashIndex, mix};
use crate::ir::{Function, InstId, Kind, Operand};
use crate::passes::dominators::Block;
use crate::passes::effect::Effect;
use crate::passes::operand_map::grow_to_hold;

/// How many users of a value are found through it.
const NEAR_USERS: usize = 2;

/// Gives positions in `latest`.
pub(super) struct Table {
    /// By value: the first few instructions that have it as their newest operand, plus one, or zero. Most are found
    /// here, next to those before them, where a hash would miss the processor's cache in a long function.
    users: Vec<u32>,
    /// All the others.
    index: HashIndex,
    /// The latest of each set of equal instructions.
    latest: Vec<(InstId, Block)>,
}

impl Table {
    pub(super) fn with_capacity(instructions: usize) -> Self {
        let index = HashIndex::with_capacity(instructions / 8);
        Self { users: Vec::new(), index, latest: Vec::with_capacity(instructions) }
    }

    /// The position of an instruction that equals `id`. Without one, `id` gets the next.
    fn find_or_add(&mut self, function: &Function, id: InstId, block: Block) -> Option<usize> {
        if let Some(newest) = newest_operand(function, id) {
            let (mut slot, end) = (newest * NEAR_USERS, (newest + 1) * NEAR_USERS);
            grow_to_hold(&mut self.users, end - 1);
            let users = self.users.as_mut_slice();
            while slot < end {
                if users[slot] == 0 {
                    self.latest.push((id, block));
                    users[slot] = self.latest.len() as u32;
                    return None;
                }
                let position = users[slot] as usize - 1;
                if are_equal(function, self.latest[position].0, id) {
                    return Some(position);
                }
                slot += 1;
            }
        }
        let hash = hash(function, id);
        let found = self.index.find(hash, |position| are_equal(function, self.latest[position].0, id));
        if found.is_none() {
            self.index.insert(hash, self.latest.len());
            self.latest.push((id, block));
        }
        found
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
        let found = table.find_or_add(function, id, here)?;
        let (known, block) = table.latest[found];
        // In another block, other neighbours take part in a derivative.
        if block == here || (effect != Effect::Derivative && self.dominators.dominates(block)) {
            return Some(Operand::Value(known));
        }
        table.latest[found] = (id, here);
        None
    }
}

/// The highest number among the values that an instruction uses.
fn newest_operand(function: &Function, id: InstId) -> Option<usize> {
    let (mut newest, mut rest) = (None, function.operands_of(id));
    while let [first, tail @ ..] = rest {
        match (first, newest) {
            (Operand::Value(value), Some(known)) if value.index() <= known => {}
            (Operand::Value(value), _) => newest = Some(value.index()),
            _ => {}
        }
        rest = tail;
    }
    newest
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
