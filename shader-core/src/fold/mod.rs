//! Constant evaluation of SPIR-V's own operations, for both front ends and the optimiser.
//!
//! Operands are well typed and not specialized, and literal operands are [`ConstantKind::Literal`]s. `None` means
//! that the operation is not evaluated at compile time.
//!
//! Floats are computed as `f64` and rounded once, which for the basic operations is the correctly rounded result,
//! and every NaN that is computed is the same quiet one. Transcendental functions come from the platform, whose last
//! bit of an `f64` may vary. SPIR-V has them for 16 and 32 bits only, and rounding to those hides the difference
//! unless the exact value lies within 2⁻²⁹ ulp of a tie.

mod composite;
mod elementary;
mod float;
mod lanes;
mod linear;
mod packing;
mod scalar;
#[cfg(test)]
mod tests;

pub(crate) use float::{float_bits, float_value};

use rustc_hash::FxHashMap;
use spirv::{GlslStd450Op, Op};

use crate::types::{ConstId, ConstantKind, Constants, TypeId, Types};
use lanes::{componentwise, componentwise_pair};

/// A core instruction. An undefined result, such as that of a division by zero, is some value of the type.
pub(crate) fn op(
    types: &Types,
    constants: &mut Constants,
    op: Op,
    ty: TypeId,
    operands: &[ConstId],
) -> Option<ConstId> {
    use Op::*;
    match op {
        CopyObject => operands.first().copied(),
        CompositeConstruct => composite::construct(types, constants, ty, operands),
        CompositeExtract => composite::extract(types, constants, operands),
        CompositeInsert => composite::insert(types, constants, operands),
        VectorShuffle => composite::shuffle(constants, ty, operands),
        VectorExtractDynamic => composite::extract_dynamic(constants, ty, operands),
        VectorInsertDynamic => composite::insert_dynamic(constants, operands),
        Select => composite::select(constants, ty, operands),
        Any | All => composite::reduce(constants, op, operands),
        Bitcast => packing::bitcast(constants, ty, operands),
        Dot | MatrixTimesVector | VectorTimesMatrix | MatrixTimesMatrix | OuterProduct | Transpose => {
            linear::product(constants, op, ty, operands)
        }
        SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat => linear::integer_dot(constants, op, ty, operands),
        IAddCarry | ISubBorrow | UMulExtended | SMulExtended => {
            componentwise_pair(types, constants, ty, operands, |numbers| scalar::extended(op, numbers))
        }
        _ => componentwise(constants, ty, operands, |result, numbers| scalar::evaluate(op, result, numbers)),
    }
}

/// An instruction of `GLSL.std.450`.
pub(crate) fn math(
    types: &Types,
    constants: &mut Constants,
    op: GlslStd450Op,
    ty: TypeId,
    operands: &[ConstId],
) -> Option<ConstId> {
    use GlslStd450Op::*;
    match op {
        Length | Distance | Cross | Normalize | FaceForward | Reflect | Refract => {
            linear::geometry(constants, op, ty, operands)
        }
        Determinant | MatrixInverse => linear::square(constants, op, ty, operands),
        PackSnorm4x8 | PackUnorm4x8 | PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 => {
            packing::pack(constants, op, ty, operands)
        }
        UnpackSnorm4x8 | UnpackUnorm4x8 | UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => {
            packing::unpack(constants, op, ty, operands)
        }
        PackDouble2x32 | UnpackDouble2x32 => packing::bitcast(constants, ty, operands),
        ModfStruct | FrexpStruct => {
            componentwise_pair(types, constants, ty, operands, |numbers| elementary::split(op, numbers))
        }
        _ => componentwise(constants, ty, operands, |result, numbers| elementary::evaluate(op, result, numbers)),
    }
}

/// What `constant` is when no specialization constant is set.
pub(crate) fn default_value(types: &Types, constants: &mut Constants, constant: ConstId) -> ConstId {
    if !constants[constant].specialized {
        return constant;
    }
    // Constants share their parts and chain without bound, so neither a plain walk nor recursion would do.
    let mut defaults: FxHashMap<ConstId, ConstId> = FxHashMap::default();
    let mut pending = vec![constant];
    while let Some(&id) = pending.last() {
        let (ty, kind) = (constants[id].ty, constants[id].kind);
        let parts = match kind {
            ConstantKind::Composite(list) | ConstantKind::SpecOp(_, list) => &constants[list],
            _ => &[],
        };
        let waiting = pending.len();
        pending.extend(parts.iter().filter(|&&part| constants[part].specialized && !defaults.contains_key(&part)));
        if pending.len() > waiting {
            continue;
        }
        let parts: Vec<ConstId> = parts.iter().map(|part| *defaults.get(part).unwrap_or(part)).collect();
        let value = match kind {
            ConstantKind::Spec { default, .. } => ty.shape().map(|shape| constants.scalar(shape.scalar, default)),
            ConstantKind::SpecOp(instruction, _) => op(types, constants, instruction, ty, &parts),
            _ => Some(constants.composite(ty, &parts)),
        };
        defaults.insert(id, value.unwrap_or_else(|| constants.zero(ty)));
        pending.pop();
    }
    defaults[&constant]
}
