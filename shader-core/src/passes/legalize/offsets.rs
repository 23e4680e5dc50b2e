//! Sample offsets that no means have made constant. Vulkan takes only constants, so they move the coordinates instead.
//!
//! That gives the same texels only where one known level is read, since an offset counts the texels of each level.

use spirv::{Dim, ImageOperands, Op};

use crate::ir::{Function, InstId, Kind, Module, Operand, variable_operand};
use crate::passes::edit::{Editor, fixed_constant};
use crate::types::{ConstantKind, Image, Scalar, Type, TypeId};

/// Gives whether there were any.
pub(super) fn add_to_coordinates(module: &mut Module, function: &mut Function) -> bool {
    let (mut editor, old) = Editor::begin(module, function);
    let mut changed = false;
    for id in old {
        editor.visit(id);
        changed |= remove_offset(&mut editor, id).is_some();
        editor.keep(id);
    }
    changed
}

fn remove_offset(editor: &mut Editor, id: InstId) -> Option<()> {
    let Kind::Op(op) = editor.function.insts[id].kind else { return None };
    variable_operand(op, editor.operands(id))?;
    let mut operands = editor.operands(id).to_vec();
    let [sampled, coordinate, .., Operand::Literal(mask), level, offset] = operands[..] else { return None };
    let sampled_type = editor.type_of(sampled);
    let Type::SampledImage(kind) = editor.module.types.get(sampled_type) else { return None };
    if mask != (ImageOperands::LOD | ImageOperands::CONST_OFFSET).bits() || !is_whole(editor, level) {
        return None;
    }
    let image = match editor.definition(sampled) {
        Some((Op::SampledImage, &[image, _])) => image,
        _ => {
            let image_type = editor.module.types.intern(Type::Image(kind));
            editor.op(Op::Image, image_type, &[sampled])
        }
    };
    let level_read = existing_level(editor, image, level);
    operands[1] = moved(editor, coordinate, offset, (image, kind), level_read);
    operands.truncate(operands.len() - 3);
    operands.extend([Operand::Literal(ImageOperands::LOD.bits()), level]);
    editor.set_operands(id, &operands);
    Some(())
}

fn is_whole(editor: &Editor, level: Operand) -> bool {
    match fixed_constant(editor.module, level).map(|constant| editor.module.constants[constant].kind) {
        Some(ConstantKind::Scalar(bits)) => f32::from_bits(bits as u32).fract() == 0.0,
        _ => matches!(editor.definition(level), Some((Op::ConvertSToF | Op::ConvertUToF, _))),
    }
}

/// The level of `image` that is nearest to the float `level`.
fn existing_level(editor: &mut Editor, image: Operand, level: Operand) -> Operand {
    let (zero, one) =
        (Operand::Constant(editor.module.constants.i32(0)), Operand::Constant(editor.module.constants.i32(1)));
    let (level, count) =
        (editor.op(Op::ConvertFToS, TypeId::I32, &[level]), editor.op(Op::ImageQueryLevels, TypeId::I32, &[image]));
    let last = editor.op(Op::ISub, TypeId::I32, &[count, one]);
    [(Op::SGreaterThan, last), (Op::SLessThan, zero)].into_iter().fold(level, |level, (beyond, bound)| {
        let is_beyond = editor.op(beyond, TypeId::BOOL, &[level, bound]);
        editor.op(Op::Select, TypeId::I32, &[is_beyond, bound, level])
    })
}

fn moved(
    editor: &mut Editor,
    coordinate: Operand,
    offset: Operand,
    (image, kind): (Operand, Image),
    level: Operand,
) -> Operand {
    let axes = match kind.dim {
        Dim::Dim1D => 1,
        Dim::Dim3D => 3,
        _ => 2,
    };
    let count = axes + u8::from(kind.arrayed);
    let size = editor.op(Op::ImageQuerySizeLod, TypeId::vector(Scalar::I32, count), &[image, level]);
    let mut parts = Vec::new();
    for axis in 0..count {
        let mut part = component(editor, coordinate, Scalar::F32, axis);
        if axis < axes {
            let texels = [offset, size].map(|vector| {
                let integer = component(editor, vector, Scalar::I32, axis);
                editor.op(Op::ConvertSToF, TypeId::F32, &[integer])
            });
            let distance = editor.op(Op::FDiv, TypeId::F32, &texels);
            part = editor.op(Op::FAdd, TypeId::F32, &[part, distance]);
        }
        parts.push(part);
    }
    if count == 1 { parts[0] } else { editor.op(Op::CompositeConstruct, TypeId::vector(Scalar::F32, count), &parts) }
}

fn component(editor: &mut Editor, value: Operand, scalar: Scalar, axis: u8) -> Operand {
    match editor.type_of(value) == TypeId::scalar(scalar) {
        true => value,
        false => editor.op(Op::CompositeExtract, TypeId::scalar(scalar), &[value, Operand::Literal(axis.into())]),
    }
}
