//! Brings the types of pointers and handles into line with what they come from, after that has been replaced.

use spirv::Op;

use super::edit::integer;
use super::variables::{base, pointee};
use crate::ir::{Function, Inst, Kind, Module, Operand};
use crate::types::{Type, TypeId};

pub(super) fn run(module: &mut Module, function: &mut Function) {
    for position in 0..function.body.len() {
        let id = function.body[position];
        let Inst { kind: Kind::Op(op @ (Op::AccessChain | Op::Load | Op::CopyObject)), ty, .. } = function.insts[id]
        else {
            continue;
        };
        if !module.has_handles(ty) {
            continue;
        }
        let operands = function.operands_of(id);
        let source = module.type_of(function, operands[0]);
        function.insts[id].ty = match (op, module.types.get(source)) {
            (Op::AccessChain, Type::Pointer(storage, whole)) if !is_from_handle(function, operands[0]) => {
                let part = type_at(module, whole, &operands[1..]);
                module.types.intern(Type::Pointer(storage, part))
            }
            (Op::Load, Type::Pointer(..)) => pointee(module, source),
            (Op::CopyObject, _) => source,
            _ => ty,
        };
    }
}

/// Whether `pointer` starts from one that is held as a value, and has yet to be traced to its buffer.
pub(super) fn is_from_handle(function: &Function, pointer: Operand) -> bool {
    match base(function, pointer) {
        Operand::Global(_) => false,
        Operand::Value(root) => !matches!(function.insts[root].kind, Kind::Variable(_)),
        _ => true,
    }
}

/// The type that the indices of an access chain lead to.
pub(super) fn type_at(module: &Module, whole: TypeId, indices: &[Operand]) -> TypeId {
    indices.iter().fold(whole, |ty, &index| match module.types.get(ty) {
        Type::Struct(_) => module.types.part(ty, integer(module, index).unwrap_or(0) as u32),
        _ => module.types.part(ty, 0),
    })
}
