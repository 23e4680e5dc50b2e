//! The bit functions on integers of 8, 16 and 64 bits, which Vulkan has for 32 bits only.

use spirv::Op;

use super::signature::Call;
use crate::check::build::BitScan;
use crate::check::glsl::Checker;
use crate::syntax::BinaryOp;
use crate::tree::ExprId;
use crate::types::{Scalar, TypeId};

fn scalar_of(checker: &Checker, value: ExprId) -> Scalar {
    checker.b.shape(value).map_or(Scalar::U32, |shape| shape.scalar)
}

fn as_result(checker: &mut Checker, call: &Call, value: ExprId) -> ExprId {
    checker.b.convert(value, call.result.shape().map_or(Scalar::I32, |shape| shape.scalar))
}

fn scan(checker: &mut Checker, call: &Call, scan: BitScan) -> ExprId {
    let found = checker.b.scan_bits(scan, call.arguments[0], Scalar::I32);
    as_result(checker, call, found)
}

pub(super) fn count(checker: &mut Checker, call: &mut Call) -> ExprId {
    scan(checker, call, BitScan::Count)
}

pub(super) fn find_lowest(checker: &mut Checker, call: &mut Call) -> ExprId {
    scan(checker, call, BitScan::Lowest)
}

pub(super) fn find_highest(checker: &mut Checker, call: &mut Call) -> ExprId {
    scan(checker, call, BitScan::Highest)
}

pub(super) fn reverse(checker: &mut Checker, call: &mut Call) -> ExprId {
    checker.b.reverse_bits(call.arguments[0])
}

/// `bitfieldExtract` and `bitfieldInsert` on narrow integers.
pub(super) fn narrow_field(checker: &mut Checker, call: &mut Call) -> ExprId {
    let (is_signed, values) = (scalar_of(checker, call.arguments[0]).is_signed(), call.arguments.len() - 2);
    for argument in call.arguments.iter_mut() {
        *argument = checker.b.convert(*argument, Scalar::integer(32, is_signed));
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
    let half = checker.b.shift(BinaryOp::ShiftRight, count, 1);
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
        let below_sign = checker.b.shift(BinaryOp::ShiftRight, mask, 1);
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
