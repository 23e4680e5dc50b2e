//! Disguises the counts of mesh outputs that are constants out of range, as written or after inlining and folding.
//!
//! Such a count is harmless in a branch that is not taken. But a module that spells it out is invalid, whether or not
//! the instruction runs. The emitter does the same for negative indices.

use spirv::{ExecutionMode, Op};

use super::edit::{Editor, integer};
use crate::ir::{Function, Kind, Module, Operand};

pub(super) fn run(module: &mut Module, function: &mut Function) {
    let (mut editor, old) = Editor::begin(module, function);
    for id in old {
        if let Kind::Op(Op::SetMeshOutputsEXT) = editor.function.insts[id].kind {
            let operands = editor.visit(id).operands;
            for (at, limit) in [(0, ExecutionMode::OutputVertices), (1, ExecutionMode::OutputPrimitivesEXT)] {
                let count = editor.function.operands[operands.at(at)];
                if exceeds(editor.module, count, limit) {
                    let ty = editor.type_of(count);
                    editor.function.operands[operands.at(at)] = editor.op(Op::CopyObject, ty, &[count]);
                }
            }
        }
        editor.keep(id);
    }
}

fn exceeds(module: &Module, count: Operand, limit: ExecutionMode) -> bool {
    let modes = module.entry_points.iter().flat_map(|entry| &entry.modes);
    let most = modes.filter_map(|&(mode, operand)| operand.filter(|_| mode == limit)).min();
    integer(module, count).zip(most).is_some_and(|(count, most)| count > most.into())
}
