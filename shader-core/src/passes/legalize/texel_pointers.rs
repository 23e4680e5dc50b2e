//! The image of an atomic, which SPIR-V takes by pointer where every other instruction takes it by value.

use spirv::{Op, StorageClass};

use crate::ir::{Function, InstFlags, InstId, Kind, Module, Operand};
use crate::passes::edit::{Editor, definition};
use crate::types::Type;

/// Makes each `ImageTexelPointer` name its image's own variable. While that is not known it takes the image as a
/// value, which the passes trace like any other. Gives whether anything changed.
pub(super) fn settle(module: &mut Module, function: &mut Function) -> bool {
    let is_texel_pointer =
        |function: &Function, id: InstId| matches!(function.insts[id].kind, Kind::Op(Op::ImageTexelPointer));
    if !function.body.iter().any(|&id| is_texel_pointer(function, id)) {
        return false;
    }
    let (mut editor, old) = Editor::begin(module, function);
    let mut changed = false;
    for id in old {
        if is_texel_pointer(editor.function, id) {
            let at = editor.visit(id).operands.at(0);
            if let Some(image) = better_image(&mut editor, id) {
                (editor.function.operands[at], changed) = (image, true);
            }
        }
        editor.keep(id);
    }
    changed
}

fn better_image(editor: &mut Editor, id: InstId) -> Option<Operand> {
    let mut image = editor.operands(id)[0];
    let ty = editor.type_of(image);
    if let Type::Pointer(StorageClass::Function | StorageClass::Private, held) = editor.module.types.get(ty) {
        return Some(editor.op(Op::Load, held, &[image]));
    }
    let mut flags = InstFlags::NONE;
    while let (Operand::Value(value), Some((op, &[source]))) = (image, editor.definition(image)) {
        flags.insert(editor.function.insts[value].flags.only(InstFlags::NON_UNIFORM));
        let source_type = editor.type_of(source);
        match (op, editor.module.types.get(source_type)) {
            (Op::CopyObject, _) => image = source,
            (Op::Load, Type::Pointer(StorageClass::UniformConstant, _)) => {
                editor.function.insts[id].flags.insert(flags);
                return Some(source);
            }
            _ => break,
        }
    }
    None
}

/// Whether the image of an `ImageTexelPointer` is still a value.
pub(super) fn is_unsettled(module: &mut Module, function: &Function, id: InstId) -> bool {
    let Some((Op::ImageTexelPointer, &[image, ..])) = definition(function, Operand::Value(id)) else { return false };
    let ty = module.type_of(function, image);
    !matches!(module.types.get(ty), Type::Pointer(StorageClass::UniformConstant, _))
}
