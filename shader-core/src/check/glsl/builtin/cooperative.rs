//! Loading, storing and multiplying cooperative matrices.

use spirv::{CooperativeMatrixLayout, CooperativeMatrixOperands, CooperativeMatrixUse, Op, StorageClass};

use super::signature::Call;
use crate::check::glsl::Checker;
use crate::tree::ExprId;
use crate::types::{Scalar, Type, TypeId};

/// `coopMatLoad` and `coopMatStore`.
pub(super) fn transfer(checker: &mut Checker, call: &mut Call) -> ExprId {
    use StorageClass::*;
    let fits = match call.arguments[..] {
        [matrix, buffer, ..] => {
            let is_numeric =
                |element: TypeId| element.shape().is_some_and(|shape| !shape.is_matrix() && !shape.scalar.is_bool());
            checker.cooperative(checker.b.ty(matrix)).is_some()
                && matches!(checker.b.module.types.get(checker.b.ty(buffer)), Type::Array { element, .. } if is_numeric(element))
                && matches!(checker.storage_of(buffer), Some(StorageBuffer | PhysicalStorageBuffer | Workgroup))
        }
        _ => false,
    };
    if !fits || !checker.take_arguments(call, 2, &[TypeId::U32, TypeId::U32, TypeId::I32]) {
        return checker.report_arguments(
            call,
            "it takes a matrix, an array in a buffer or in shared memory, an element, a stride and a layout",
        );
    }
    let is_load = call.name == "coopMatLoad";
    if !checker.check_mutable(call.arguments[usize::from(!is_load)]) {
        return checker.b.error();
    } else if checker.b.as_constant(call.arguments[4]).is_none() {
        return checker.fail(checker.span_of(call.arguments[4]), "the layout must be a constant expression");
    } else if !is_load {
        call.arguments[0] = checker.read(call.arguments[0]);
    }
    checker.b.module.vulkan_memory_model = true;
    checker.fix_order(call.arguments);
    let (matrix, stride, layout) = (call.arguments[0], call.arguments[3], call.arguments[4]);
    check_blocks(checker, matrix, stride, layout);
    let start = checker.b.index(call.arguments[1], call.arguments[2]);
    if !is_load {
        return checker.b.effect(Op::CooperativeMatrixStoreKHR, TypeId::VOID, &[start, matrix, layout, stride]);
    }
    let loaded = checker.b.effect(Op::CooperativeMatrixLoadKHR, checker.b.ty(matrix), &[start, layout, stride]);
    checker.store_output(matrix, loaded);
    checker.b.nothing()
}

/// Arm's layouts cut a matrix into blocks of 4 rows by 16 bytes, and their stride counts blocks.
fn check_blocks(checker: &mut Checker, matrix: ExprId, stride: ExprId, layout: ExprId) {
    use CooperativeMatrixLayout::*;
    let layout = checker.b.as_integer(layout).and_then(|layout| CooperativeMatrixLayout::from_u32(layout as u32));
    let Some(layout @ (RowBlockedInterleavedARM | ColumnBlockedInterleavedARM)) = layout else { return };
    let Some((scalar, [_, rows, columns, _])) = checker.cooperative(checker.b.ty(matrix)) else { return };
    let blocks = match checker.b.as_integer(stride) {
        Some(blocks @ (1 | 2 | 4)) => blocks,
        None if checker.b.as_constant(stride).is_some() => 1,
        _ => {
            checker.error(checker.span_of(stride), "with this layout, the stride must be a constant 1, 2 or 4");
            return;
        }
    };
    let (down, across) = if layout == RowBlockedInterleavedARM { (1, blocks) } else { (blocks, 1) };
    for (size, unit, what) in [(rows, 4 * down, "rows"), (columns, i128::from(128 / scalar.bits()) * across, "columns")]
    {
        if checker.b.module.constants.integer(size).is_some_and(|size| size % unit != 0) {
            checker.error(checker.span_of(matrix), format!("this layout and stride need a multiple of {unit} {what}"));
        }
    }
}

pub(super) fn multiply_add(checker: &mut Checker, call: &mut Call) -> ExprId {
    use CooperativeMatrixUse::*;
    let matrices = [0, 1, 2].map(|position| checker.cooperative(checker.b.ty(*call.arguments.get(position)?)));
    let ([Some(a), Some(b), Some(c)], 3 | 4) = (matrices, call.arguments.len()) else {
        return checker.report_arguments(call, "it takes three cooperative matrices, and optionally operand flags");
    };
    let constants = &checker.b.module.constants;
    let differ = |x, y| matches!((constants.integer(x), constants.integer(y)), (Some(x), Some(y)) if x != y);
    let has_other_use = [(a, MatrixAKHR), (b, MatrixBKHR), (c, MatrixAccumulatorKHR)]
        .iter()
        .any(|(matrix, role)| constants.integer(matrix.1[3]).is_some_and(|given| given != *role as i128));
    let (a_is, b_is, c_is) = (a.1, b.1, c.1);
    let pairs = [(a_is[0], c_is[0]), (b_is[0], c_is[0]), (a_is[1], c_is[1]), (a_is[2], b_is[1]), (b_is[2], c_is[2])];
    if has_other_use || pairs.iter().any(|&(x, y)| differ(x, y)) {
        return checker
            .report_arguments(call, "it takes an M×K A matrix, a K×N B matrix and an M×N accumulator, of one scope");
    }
    let all = CooperativeMatrixOperands::all().bits();
    let given = call.arguments.get(3).and_then(|&flags| checker.value_in_range(flags, "the operand flags", 0, all));
    let mut flags = CooperativeMatrixOperands::from_bits_retain(given.unwrap_or(0));
    let signs: [(Scalar, CooperativeMatrixOperands); 4] = [
        (a.0, CooperativeMatrixOperands::MATRIX_A_SIGNED_COMPONENTS_KHR),
        (b.0, CooperativeMatrixOperands::MATRIX_B_SIGNED_COMPONENTS_KHR),
        (c.0, CooperativeMatrixOperands::MATRIX_C_SIGNED_COMPONENTS_KHR),
        (c.0, CooperativeMatrixOperands::MATRIX_RESULT_SIGNED_COMPONENTS_KHR),
    ];
    for (scalar, flag) in signs {
        flags.set(flag, scalar.is_signed());
    }
    let mut operands: Vec<ExprId> = call.arguments[..3].iter().map(|&matrix| checker.read(matrix)).collect();
    operands.extend((!flags.is_empty()).then(|| checker.b.literal(flags.bits())));
    checker.b.effect(Op::CooperativeMatrixMulAddKHR, checker.b.ty(call.arguments[2]), &operands)
}
