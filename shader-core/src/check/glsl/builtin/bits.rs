//! The bit functions on integers of 8, 16 and 64 bits, which Vulkan has for 32 bits only.

use spirv::{GlslStd450Op, Op};

use super::signature::Call;
use crate::check::glsl::Checker;
use crate::syntax::BinaryOp;
use crate::tree::ExprId;
use crate::types::{Scalar, TypeId};

fn scalar_of(checker: &Checker, value: ExprId) -> Scalar {
    checker.b.shape(value).map_or(Scalar::U32, |shape| shape.scalar)
}

fn shifted(checker: &mut Checker, op: BinaryOp, value: ExprId, distance: u32) -> ExprId {
    let distance = checker.b.u32(distance);
    checker.b.componentwise(op, value, distance)
}

/// The low word of `value`, padded with zeros, and its high word if it has one.
fn words(checker: &mut Checker, value: ExprId) -> (ExprId, Option<ExprId>) {
    let bits = scalar_of(checker, value).bits();
    let value = checker.b.convert(value, Scalar::integer(bits, false));
    let value = checker.b.share(value);
    let high = (bits == 64).then(|| shifted(checker, BinaryOp::ShiftRight, value, 32));
    (checker.b.convert(value, Scalar::U32), high.map(|high| checker.b.convert(high, Scalar::U32)))
}

fn as_result(checker: &mut Checker, call: &Call, value: ExprId) -> ExprId {
    checker.b.convert(value, call.result.shape().map_or(Scalar::I32, |shape| shape.scalar))
}

fn counts_like(checker: &Checker, value: ExprId) -> TypeId {
    checker.b.shape(value).map_or(TypeId::ERROR, |shape| shape.of(Scalar::I32))
}

pub(super) fn count(checker: &mut Checker, call: &mut Call) -> ExprId {
    let (low, high) = words(checker, call.arguments[0]);
    let ty = counts_like(checker, low);
    let mut count = checker.b.op(Op::BitCount, ty, &[low]);
    if let Some(high) = high {
        let more = checker.b.op(Op::BitCount, ty, &[high]);
        count = checker.b.componentwise(BinaryOp::Add, count, more);
    }
    as_result(checker, call, count)
}

/// "No bit" is -1, which stays so when 32 is or-ed in, and loses both an unsigned minimum and a signed maximum.
fn find(checker: &mut Checker, call: &Call, value: ExprId, [find, choose]: [GlslStd450Op; 2]) -> ExprId {
    let (low, high) = words(checker, value);
    let ty = counts_like(checker, low);
    let mut position = checker.b.math(find, ty, &[low]);
    if let Some(high) = high {
        let (in_high, offset) = (checker.b.math(find, ty, &[high]), checker.b.number(ty, 32.0));
        let in_high = checker.b.componentwise(BinaryOp::BitOr, in_high, offset);
        position = checker.b.math(choose, ty, &[position, in_high]);
    }
    as_result(checker, call, position)
}

pub(super) fn find_lowest(checker: &mut Checker, call: &mut Call) -> ExprId {
    find(checker, call, call.arguments[0], [GlslStd450Op::FindILsb, GlslStd450Op::UMin])
}

/// Of a negative number, it finds the highest zero.
pub(super) fn find_highest(checker: &mut Checker, call: &mut Call) -> ExprId {
    let mut value = call.arguments[0];
    let scalar = scalar_of(checker, value);
    if scalar.is_signed() {
        let shared = checker.b.share(value);
        let sign = shifted(checker, BinaryOp::ShiftRight, shared, scalar.bits() - 1);
        value = checker.b.componentwise(BinaryOp::BitXor, shared, sign);
    }
    find(checker, call, value, [GlslStd450Op::FindUMsb, GlslStd450Op::SMax])
}

pub(super) fn reverse(checker: &mut Checker, call: &mut Call) -> ExprId {
    let bits = scalar_of(checker, call.arguments[0]).bits();
    let (low, high) = words(checker, call.arguments[0]);
    let ty = checker.b.ty(low);
    let low = checker.b.op(Op::BitReverse, ty, &[low]);
    let Some(high) = high else {
        let reversed = shifted(checker, BinaryOp::ShiftRight, low, 32 - bits);
        return as_result(checker, call, reversed);
    };
    let high = checker.b.op(Op::BitReverse, ty, &[high]);
    let [low, high] = [low, high].map(|word| checker.b.convert(word, Scalar::U64));
    let raised = shifted(checker, BinaryOp::ShiftLeft, low, 32);
    let reversed = checker.b.componentwise(BinaryOp::BitOr, raised, high);
    as_result(checker, call, reversed)
}

/// `bitfieldExtract` and `bitfieldInsert` on narrow integers.
pub(super) fn narrow_field(checker: &mut Checker, call: &mut Call) -> ExprId {
    let (is_signed, values) = (scalar_of(checker, call.arguments[0]).is_signed(), call.arguments.len() - 2);
    for value in &mut call.arguments[..values] {
        *value = checker.b.convert(*value, Scalar::integer(32, is_signed));
    }
    let op = match values {
        2 => Op::BitFieldInsert,
        _ if is_signed => Op::BitFieldSExtract,
        _ => Op::BitFieldUExtract,
    };
    let field = checker.b.op(op, checker.b.ty(call.arguments[0]), call.arguments);
    as_result(checker, call, field)
}

/// The `uint64_t` whose lowest `count` bits are set. A shift by 64 is undefined, so it is made of two.
fn low_bits(checker: &mut Checker, count: ExprId) -> ExprId {
    let count = checker.b.share(count);
    let half = shifted(checker, BinaryOp::ShiftRight, count, 1);
    let half = checker.b.share(half);
    let (rest, mut high) =
        (checker.b.componentwise(BinaryOp::Subtract, count, half), checker.b.scalar(Scalar::U64, u64::MAX));
    for distance in [half, rest] {
        high = checker.b.componentwise(BinaryOp::ShiftLeft, high, distance);
    }
    let mask = checker.b.op(Op::Not, TypeId::U64, &[high]);
    checker.b.share(mask)
}

pub(super) fn wide_extract(checker: &mut Checker, call: &mut Call) -> ExprId {
    let (value, mask) = (checker.b.convert(call.arguments[0], Scalar::U64), low_bits(checker, call.arguments[2]));
    let lowered = checker.b.componentwise(BinaryOp::ShiftRight, value, call.arguments[1]);
    let mut field = checker.b.componentwise(BinaryOp::BitAnd, lowered, mask);
    if scalar_of(checker, call.arguments[0]).is_signed() {
        let below_sign = shifted(checker, BinaryOp::ShiftRight, mask, 1);
        let sign = checker.b.componentwise(BinaryOp::BitXor, mask, below_sign);
        let sign = checker.b.share(sign);
        let flipped = checker.b.componentwise(BinaryOp::BitXor, field, sign);
        field = checker.b.componentwise(BinaryOp::Subtract, flipped, sign);
    }
    as_result(checker, call, field)
}

pub(super) fn wide_insert(checker: &mut Checker, call: &mut Call) -> ExprId {
    let [base, insert] = [0, 1].map(|position| checker.b.convert(call.arguments[position], Scalar::U64));
    let (base, offset, mask) =
        (checker.b.share(base), checker.b.share(call.arguments[2]), low_bits(checker, call.arguments[3]));
    let [insert, mask] = [insert, mask].map(|value| checker.b.componentwise(BinaryOp::ShiftLeft, value, offset));
    let differences = checker.b.componentwise(BinaryOp::BitXor, base, insert);
    let changes = checker.b.componentwise(BinaryOp::BitAnd, differences, mask);
    let result = checker.b.componentwise(BinaryOp::BitXor, base, changes);
    as_result(checker, call, result)
}
