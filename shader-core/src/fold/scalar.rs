//! The core instructions that work on each component by itself. Bits above the result's width do not matter.

use spirv::Op::{self, *};

use super::float::{float_bits, from_integer, quantize_to_f16, rounded};
use super::lanes::Number;
use crate::types::Scalar;

pub(super) fn evaluate(op: Op, result: Scalar, operands: &[Number]) -> Option<u64> {
    match *operands {
        [a] => unary(op, result, a),
        [a, b] if a.scalar.is_float() => float_binary(op, result, a.float(), b.float()),
        [a, b] => integer_binary(op, a, b),
        _ => bit_field(op, operands),
    }
}

fn unary(op: Op, result: Scalar, a: Number) -> Option<u64> {
    Some(match op {
        ConvertSToF => from_integer(result, a.signed() < 0, a.signed().unsigned_abs()),
        ConvertUToF => from_integer(result, false, a.bits),
        FNegate => a.bits ^ a.sign_bit(),
        SNegate => a.bits.wrapping_neg(),
        FConvert => float_bits(result, a.float()),
        SConvert => a.signed() as u64,
        UConvert => a.bits,
        ConvertFToS => {
            let most = i64::MAX >> (64 - result.bits());
            (a.float() as i64).clamp(-most - 1, most) as u64
        }
        // This one is undefined, and shaders that do it expect it to wrap.
        ConvertFToU if a.float() < 0.0 => a.float() as i64 as u64,
        ConvertFToU => (a.float() as u64).min(u64::MAX >> (64 - result.bits())),
        QuantizeToF16 => float_bits(result, quantize_to_f16(a.float())),
        Not => !a.bits,
        LogicalNot => a.bits ^ 1,
        BitCount => a.bits.count_ones().into(),
        BitReverse => a.bits.reverse_bits() >> (64 - a.scalar.bits()),
        IsNan => a.float().is_nan().into(),
        IsInf => a.float().is_infinite().into(),
        _ => return None,
    })
}

fn float_binary(op: Op, result: Scalar, a: f64, b: f64) -> Option<u64> {
    let value = match op {
        FAdd => a + b,
        FSub => a - b,
        FMul | VectorTimesScalar | MatrixTimesScalar => a * b,
        FDiv => a / b,
        // Vulkan defines these by the formula, by which `mod(1.0, 0.1)` is 0. The exact remainder is nearly 0.1.
        FMod => a - rounded(result, b * rounded(result, a / b).floor()),
        FRem => a - rounded(result, b * rounded(result, a / b).trunc()),
        _ => return compare_floats(op, a, b).map(u64::from),
    };
    Some(float_bits(result, value))
}

fn compare_floats(op: Op, a: f64, b: f64) -> Option<bool> {
    let unordered = a.is_nan() || b.is_nan();
    Some(match op {
        FOrdEqual => a == b,
        FOrdNotEqual => !unordered && a != b,
        FOrdLessThan => a < b,
        FOrdGreaterThan => a > b,
        FOrdLessThanEqual => a <= b,
        FOrdGreaterThanEqual => a >= b,
        FUnordEqual => unordered || a == b,
        FUnordNotEqual => a != b,
        FUnordLessThan => unordered || a < b,
        FUnordGreaterThan => unordered || a > b,
        FUnordLessThanEqual => unordered || a <= b,
        FUnordGreaterThanEqual => unordered || a >= b,
        _ => return None,
    })
}

fn integer_binary(op: Op, left: Number, right: Number) -> Option<u64> {
    let (a, b, signed_a, signed_b) = (left.bits, right.bits, left.signed(), right.signed());
    let shift = b % left.scalar.bits() as u64;
    Some(match op {
        IAdd => a.wrapping_add(b),
        ISub => a.wrapping_sub(b),
        IMul => a.wrapping_mul(b),
        UDiv => a.checked_div(b).unwrap_or(u64::MAX),
        SDiv if b == 0 => left.sign_bit() - 1,
        SDiv => signed_a.wrapping_div(signed_b) as u64,
        UMod | SRem | SMod if b == 0 => a,
        UMod => a % b,
        SRem => signed_a.wrapping_rem(signed_b) as u64,
        SMod => match signed_a.wrapping_rem(signed_b) {
            rest if rest != 0 && (rest < 0) != (signed_b < 0) => (rest + signed_b) as u64,
            rest => rest as u64,
        },
        ShiftLeftLogical => a << shift,
        ShiftRightLogical => a >> shift,
        ShiftRightArithmetic => (signed_a >> shift) as u64,
        BitwiseAnd | LogicalAnd => a & b,
        BitwiseOr | LogicalOr => a | b,
        BitwiseXor => a ^ b,
        IEqual | LogicalEqual => (a == b).into(),
        INotEqual | LogicalNotEqual => (a != b).into(),
        ULessThan => (a < b).into(),
        UGreaterThan => (a > b).into(),
        ULessThanEqual => (a <= b).into(),
        UGreaterThanEqual => (a >= b).into(),
        SLessThan => (signed_a < signed_b).into(),
        SGreaterThan => (signed_a > signed_b).into(),
        SLessThanEqual => (signed_a <= signed_b).into(),
        SGreaterThanEqual => (signed_a >= signed_b).into(),
        _ => return None,
    })
}

fn bit_field(op: Op, operands: &[Number]) -> Option<u64> {
    let [base, .., offset, count] = *operands else { return None };
    let (offset, count) = (offset.bits.min(63), count.bits.min(64));
    let mask = ((1u128 << count) - 1) as u64;
    let field = base.bits >> offset & mask;
    Some(match op {
        BitFieldInsert => base.bits & !(mask << offset) | (operands[1].bits & mask) << offset,
        BitFieldSExtract if field > mask / 2 => field | !mask,
        BitFieldSExtract | BitFieldUExtract => field,
        _ => return None,
    })
}

/// The low and the high half of a result that is twice as wide as its operands.
pub(super) fn extended(op: Op, operands: &[Number]) -> Option<[u64; 2]> {
    let [a, b] = *operands else { return None };
    let wide = match op {
        IAddCarry => a.bits as u128 + b.bits as u128,
        ISubBorrow => return Some([a.bits.wrapping_sub(b.bits), (a.bits < b.bits).into()]),
        UMulExtended => a.bits as u128 * b.bits as u128,
        SMulExtended => (a.signed() as i128 * b.signed() as i128) as u128,
        _ => return None,
    };
    Some([wide as u64, (wide >> a.scalar.bits()) as u64])
}
