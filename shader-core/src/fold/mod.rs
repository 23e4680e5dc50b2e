//! Constant evaluation of SPIR-V's own operations, for both front ends and the optimiser.
//!
//! Operands are well typed and not specialized, and literal operands are [`ConstantKind::Literal`]s. `None` means
//! that the operation is not evaluated at compile time. Results are the same bits on every machine.
//!
//! [`ConstantKind::Literal`]: crate::types::ConstantKind::Literal

use spirv::{GlslStd450Op, Op};

use crate::types::{ConstId, Constants, Scalar, TypeId, Types};

/// A core instruction. An undefined result, such as that of a division by zero, is some value of the type.
pub(crate) fn op(
    _types: &Types,
    _constants: &mut Constants,
    _op: Op,
    _ty: TypeId,
    _operands: &[ConstId],
) -> Option<ConstId> {
    todo!()
}

/// An instruction of `GLSL.std.450`.
pub(crate) fn math(
    _types: &Types,
    _constants: &mut Constants,
    _op: GlslStd450Op,
    _ty: TypeId,
    _operands: &[ConstId],
) -> Option<ConstId> {
    todo!()
}

/// What `constant` is when no specialization constant is set.
pub(crate) fn default_value(_types: &Types, _constants: &mut Constants, _constant: ConstId) -> ConstId {
    todo!()
}

/// The bits of the float of type `scalar` that is nearest to `value`.
pub(crate) fn float_bits(_scalar: Scalar, _value: f64) -> u64 {
    todo!()
}

/// The value of the float of type `scalar` with these bits.
pub(crate) fn float_value(_scalar: Scalar, _bits: u64) -> f64 {
    todo!()
}
