//! Instructions that share out the bits of a value among other components. The first component has the low bits.

use spirv::GlslStd450Op::{self, *};

use super::float::{float_bits, float_value, rounded};
use super::lanes::{Lanes, Number, componentwise};
use crate::types::{ConstId, Constants, Scalar, TypeId};

pub(super) fn bitcast(constants: &mut Constants, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let [operand] = *operands else { return None };
    let (from, to) = (constants[operand].ty.shape()?.scalar.size() as usize, ty.shape()?.scalar.size() as usize);
    if from == to {
        return componentwise(constants, ty, operands, |_, numbers| Some(numbers[0].bits));
    }
    let (source, mut result) = (Lanes::read(constants, operand)?, Lanes::zero(ty)?);
    if source.len() * from != result.len() * to {
        return None;
    }
    for byte in 0..source.len() * from {
        result.bits[byte / to] |= (source.bits[byte / from] >> (byte % from * 8) & 0xff) << (byte % to * 8);
    }
    Some(result.write(constants))
}

/// The type of each field of the packed word.
fn field(op: GlslStd450Op) -> Scalar {
    match op {
        PackSnorm4x8 | UnpackSnorm4x8 => Scalar::I8,
        PackUnorm4x8 | UnpackUnorm4x8 => Scalar::U8,
        PackSnorm2x16 | UnpackSnorm2x16 => Scalar::I16,
        PackUnorm2x16 | UnpackUnorm2x16 => Scalar::U16,
        _ => Scalar::F16,
    }
}

/// The integer that stands for 1.0.
fn unit(field: Scalar) -> f64 {
    f64::from((1u32 << (field.bits() - u32::from(field.is_signed()))) - 1)
}

pub(super) fn pack(constants: &mut Constants, op: GlslStd450Op, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let (values, field) = (Lanes::read(constants, *operands.first()?)?.floats(), field(op));
    let least = if field.is_signed() { -1.0 } else { 0.0 };
    let mut word = 0;
    for at in 0..32 / field.bits() {
        let value = values[at as usize];
        let bits = match field {
            Scalar::F16 => float_bits(field, value),
            _ => rounded(Scalar::F32, value.clamp(least, 1.0) * unit(field)).round_ties_even() as i64 as u64,
        };
        word |= (bits % (1 << field.bits())) << (at * field.bits());
    }
    Some(constants.scalar(ty.shape()?.scalar, word))
}

pub(super) fn unpack(constants: &mut Constants, op: GlslStd450Op, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let (word, field) = (Lanes::read(constants, *operands.first()?)?.bits[0], field(op));
    let mut values = [0.0; 16];
    for at in 0..32 / field.bits() {
        let bits = (word >> (at * field.bits())) % (1 << field.bits());
        values[at as usize] = match field {
            Scalar::F16 => float_value(field, bits),
            _ if field.is_signed() => (Number { scalar: field, bits }.signed() as f64 / unit(field)).max(-1.0),
            _ => bits as f64 / unit(field),
        };
    }
    Some(Lanes::from_floats(ty, &values)?.write(constants))
}
