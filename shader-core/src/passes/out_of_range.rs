//! Disguises the operands that inlining or folding has made constants out of range.
//!
//! `if (x + i > 0) a[i - 1]` is well defined when `i` becomes zero, as long as the branch is not taken. But a module
//! that spells out such a constant is invalid, whether or not the instruction runs.

use spirv::{ExecutionMode, Op};

use super::edit::{Editor, integer};
use crate::ir::{Function, Kind, Module, Operand};
use crate::types::Scalar;

pub(super) fn run(module: &mut Module, function: &mut Function) {
    let (mut editor, old) = Editor::begin(module, function);
    for id in old {
        match editor.function.insts[id].kind {
            Kind::Op(Op::AccessChain) => {
                let operands = editor.function.insts[id].operands;
                for at in 1..operands.len() {
                    let index = &mut editor.function.operands[operands.at(at)];
                    *index = without_sign(editor.module, *index).unwrap_or(*index);
                }
            }
            Kind::Op(Op::SetMeshOutputsEXT) => {
                let operands = editor.visit(id).operands;
                for (at, limit) in [(0, ExecutionMode::OutputVertices), (1, ExecutionMode::OutputPrimitivesEXT)] {
                    let count = editor.function.operands[operands.at(at)];
                    if exceeds(editor.module, count, limit) {
                        let ty = editor.type_of(count);
                        editor.function.operands[operands.at(at)] = editor.op(Op::CopyObject, ty, &[count]);
                    }
                }
            }
            _ => {}
        }
        editor.keep(id);
    }
}

/// The unsigned constant with the bits of a negative index. An access chain takes the two alike.
fn without_sign(module: &mut Module, index: Operand) -> Option<Operand> {
    let Operand::Constant(constant) = index else { return None };
    let negative = integer(module, index).filter(|&value| value < 0)?;
    let unsigned = Scalar::integer(module.constants[constant].ty.shape()?.scalar.bits(), false);
    Some(Operand::Constant(module.constants.scalar(unsigned, negative as u64)))
}

fn exceeds(module: &Module, count: Operand, limit: ExecutionMode) -> bool {
    let modes = module.entry_points.iter().flat_map(|entry| &entry.modes);
    let most = modes.filter_map(|&(mode, operand)| operand.filter(|_| mode == limit)).min();
    integer(module, count).zip(most).is_some_and(|(count, most)| count > most.into())
}
