//! How a function uses its variables.

use spirv::Op;

use super::edit::{definition, fixed_index};
use crate::flags::flags;
use crate::ir::{Function, InstFlags, InstId, Kind, Module, Operand};
use crate::types::{Type, TypeId};

/// The variables that a pass works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Which {
    /// Those that are not legal, which leaves the others to debuggers.
    HoldingHandles,
    All,
}

flags! {
    Uses: u8 {
        /// The variable itself is an operand of something other than a plain load, store or access chain.
        ESCAPES = 0,
        /// A pointer to a part of it is.
        PART_ESCAPES = 1,
        INDEXED = 2,
        /// The first index of some access chain is not a constant within bounds.
        DYNAMIC_PART = 3,
        /// Any index is not, except one that selects a component of a vector.
        DYNAMIC_PATH = 4,
        PART_STORED = 5,
        HOLDS_HANDLES = 6,
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Variable {
    pub(super) id: InstId,
    /// What it holds.
    pub(super) ty: TypeId,
    pub(super) uses: Uses,
    /// Of the whole or of a part.
    pub(super) stores: u32,
}

const NO_VARIABLE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Variables {
    pub(super) all: Vec<Variable>,
    /// For each instruction, the variable that it points into.
    roots: Vec<u32>,
}

impl Variables {
    pub(super) fn of(module: &mut Module, function: &Function, which: Which) -> Self {
        let mut variables = Self::default();
        for &id in &function.body {
            let inst = &function.insts[id];
            if let Kind::Variable(_) = inst.kind {
                let ty = pointee(module, inst.ty);
                let uses = if module.has_handles(ty) { Uses::HOLDS_HANDLES } else { Uses::NONE };
                if which == Which::All || uses.has(Uses::HOLDS_HANDLES) {
                    variables.roots.resize(function.insts.len(), NO_VARIABLE);
                    variables.roots[id.index()] = variables.all.len() as u32;
                    variables.all.push(Variable { id, ty, uses, stores: 0 });
                }
            } else if !variables.all.is_empty() {
                variables.note_uses(module, function, id);
            }
        }
        variables
    }

    /// The position in [`Self::all`] of the variable that `pointer` is or points into.
    #[inline(always)]
    pub(super) fn root(&self, pointer: Operand) -> Option<usize> {
        let (Operand::Value(id), roots) = (pointer, self.roots.as_slice()) else { return None };
        if id.index() < roots.len() && roots[id.index()] != NO_VARIABLE {
            Some(roots[id.index()] as usize)
        } else {
            None
        }
    }

    fn note_uses(&mut self, module: &mut Module, function: &Function, user: InstId) {
        let (inst, operands) = (function.insts[user], function.operands_of(user));
        for (position, &operand) in operands.iter().enumerate() {
            let Some(root) = self.root(operand) else { continue };
            let is_whole = operand == Operand::Value(self.all[root].id);
            let is_plain = position == 0 && !inst.flags.has(InstFlags::VOLATILE);
            let uses = match inst.kind {
                Kind::Op(Op::Load) if is_plain => Uses::NONE,
                Kind::Op(Op::Store) if is_plain => {
                    self.all[root].stores += 1;
                    if is_whole { Uses::NONE } else { Uses::PART_STORED }
                }
                Kind::Op(Op::AccessChain) if position == 0 && operands.len() > 1 => {
                    self.roots[user.index()] = root as u32;
                    let base = module.type_of(function, operand);
                    let base = pointee(module, base);
                    let uses = uses_of_indices(module, base, &operands[1..]);
                    if is_whole { uses } else { uses.without(Uses::DYNAMIC_PART) }
                }
                _ if is_whole => Uses::ESCAPES,
                _ => Uses::PART_ESCAPES,
            };
            self.all[root].uses.insert(uses);
        }
    }
}

fn uses_of_indices(module: &Module, mut ty: TypeId, indices: &[Operand]) -> Uses {
    for (depth, &index) in indices.iter().enumerate() {
        match fixed_index(module, ty, index) {
            Some(position) => ty = module.types.part(ty, position),
            None if ty.shape().is_some_and(|shape| shape.is_vector()) => break,
            None if depth == 0 => return Uses::INDEXED.with(Uses::DYNAMIC_PART).with(Uses::DYNAMIC_PATH),
            None => return Uses::INDEXED.with(Uses::DYNAMIC_PATH),
        }
    }
    Uses::INDEXED
}

/// What a pointer points to. It is void for any other type, buffer references included.
pub(super) fn pointee(module: &Module, pointer: TypeId) -> TypeId {
    if let Type::Pointer(_, pointee) = module.types.get(pointer) { pointee } else { TypeId::VOID }
}

/// Where the access chains that give `pointer` start, with all their indices.
pub(super) fn path(function: &Function, mut pointer: Operand) -> (Operand, Vec<Operand>) {
    let mut indices = Vec::new();
    while let Some((Op::AccessChain, operands)) = definition(function, pointer) {
        indices.extend(operands[1..].iter().rev());
        pointer = operands[0];
    }
    indices.reverse();
    (pointer, indices)
}

/// Where the access chains that give `pointer` start.
pub(super) fn base(function: &Function, mut pointer: Operand) -> Operand {
    while let Some((Op::AccessChain, operands)) = definition(function, pointer) {
        pointer = operands[0];
    }
    pointer
}
