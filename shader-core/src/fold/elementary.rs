//! The instructions of `GLSL.std.450` that work on each component by itself.

use spirv::GlslStd450Op::{self, *};

use super::float::{float_bits, power_of_two};
use super::lanes::Number;
use crate::types::Scalar;

pub(super) fn evaluate(op: GlslStd450Op, result: Scalar, operands: &[Number]) -> Option<u64> {
    if !result.is_float() {
        return integer(op, operands);
    }
    let value = match (op, operands) {
        (FAbs, [x]) => return Some(x.bits & !x.sign_bit()),
        (Ldexp, [x, exponent]) => scale(x.float(), exponent.signed()),
        (_, [x]) => exact(op, x.float()).or_else(|| transcendental(op, result, x.float(), 0.0))?,
        (FMin | NMin, [x, y]) => min(x.float(), y.float()),
        (FMax | NMax, [x, y]) => max(x.float(), y.float()),
        (Step, [edge, x]) => f64::from(u8::from(x.float() >= edge.float())),
        (_, [x, y]) => transcendental(op, result, x.float(), y.float())?,
        (_, [x, y, z]) => ternary(op, x.float(), y.float(), z.float())?,
        _ => return None,
    };
    Some(float_bits(result, value))
}

fn integer(op: GlslStd450Op, operands: &[Number]) -> Option<u64> {
    let highest_bit = |bits: u64| bits.checked_ilog2().map_or(u64::MAX, u64::from);
    Some(match (op, operands) {
        (SAbs, [x]) => x.signed().unsigned_abs(),
        (SSign, [x]) => x.signed().signum() as u64,
        (FindILsb, [x]) => highest_bit(x.bits & x.bits.wrapping_neg()),
        (FindUMsb, [x]) => highest_bit(x.bits),
        (FindSMsb, [x]) => highest_bit((x.signed() ^ (x.signed() >> 63)) as u64),
        (UMin, [x, y]) => x.bits.min(y.bits),
        (UMax, [x, y]) => x.bits.max(y.bits),
        (SMin, [x, y]) => x.signed().min(y.signed()) as u64,
        (SMax, [x, y]) => x.signed().max(y.signed()) as u64,
        (UClamp, [x, low, high]) => x.bits.max(low.bits).min(high.bits),
        (SClamp, [x, low, high]) => x.signed().max(low.signed()).min(high.signed()) as u64,
        _ => return None,
    })
}

/// The functions that IEEE 754 arithmetic settles to the last bit.
fn exact(op: GlslStd450Op, x: f64) -> Option<f64> {
    Some(match op {
        // `Round` may break ties either way. This is what hardware does.
        Round | RoundEven => x.round_ties_even(),
        Trunc => x.trunc(),
        Floor => x.floor(),
        Ceil => x.ceil(),
        Fract => x - x.floor(),
        FSign if x == 0.0 => 0.0,
        FSign => x.signum(),
        Radians => x * (std::f64::consts::PI / 180.0),
        Degrees => x * (180.0 / std::f64::consts::PI),
        Sqrt => x.sqrt(),
        InverseSqrt => 1.0 / x.sqrt(),
        _ => return None,
    })
}

fn transcendental(op: GlslStd450Op, result: Scalar, x: f64, y: f64) -> Option<f64> {
    Some(match op {
        _ if result == Scalar::F64 => return None,
        Sin => x.sin(),
        Cos => x.cos(),
        Tan => x.tan(),
        Asin => x.asin(),
        Acos => x.acos(),
        Atan => x.atan(),
        Sinh => x.sinh(),
        Cosh => x.cosh(),
        Tanh => x.tanh(),
        Asinh => x.asinh(),
        Acosh => x.acosh(),
        Atanh => x.atanh(),
        Exp => x.exp(),
        Log => x.ln(),
        Exp2 => x.exp2(),
        Log2 => x.log2(),
        Atan2 => x.atan2(y),
        Pow => x.powf(y),
        _ => return None,
    })
}

fn ternary(op: GlslStd450Op, x: f64, y: f64, z: f64) -> Option<f64> {
    Some(match op {
        FClamp | NClamp => min(max(x, y), z),
        FMix => x * (1.0 - z) + y * z,
        Fma => x.mul_add(y, z),
        SmoothStep => {
            let t = min(max((z - x) / (y - x), 0.0), 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        _ => return None,
    })
}

// `f64::min` and `f64::max` may give either of two zeros.
fn min(x: f64, y: f64) -> f64 {
    if y < x || x.is_nan() { y } else { x }
}

fn max(x: f64, y: f64) -> f64 {
    if x < y || x.is_nan() { y } else { x }
}

/// `x` times two to the `exponent`, rounded once.
fn scale(x: f64, exponent: i64) -> f64 {
    let (significand, own) = significand_and_exponent(x);
    let total = exponent.saturating_add(own.into()).clamp(-2000, 2000) as i32;
    significand * power_of_two(total / 2) * power_of_two(total - total / 2)
}

/// The significand's magnitude is at least a half and less than one, unless `x` is zero or not finite.
fn significand_and_exponent(x: f64) -> (f64, i32) {
    if x == 0.0 || !x.is_finite() {
        return (x, 0);
    }
    let lift = if x.is_subnormal() { 64 } else { 0 };
    let bits = (x * power_of_two(lift)).to_bits();
    (f64::from_bits(bits & !(0x7ff << 52) | 1022 << 52), (bits >> 52 & 0x7ff) as i32 - 1022 - lift)
}

/// The two results of `ModfStruct` or `FrexpStruct`.
pub(super) fn split(op: GlslStd450Op, operands: &[Number]) -> Option<[u64; 2]> {
    let [number] = *operands else { return None };
    let x = number.float();
    if op == ModfStruct {
        let fraction = if x.is_infinite() { 0.0 } else { x.fract() };
        return Some([fraction.copysign(x), x.trunc()].map(|value| float_bits(number.scalar, value)));
    }
    let (significand, exponent) = significand_and_exponent(x);
    Some([float_bits(number.scalar, significand), exponent as u64])
}
