//! Scalars, vectors and matrices taken apart into their numbers, and put together again.

use super::float::{float_bits, float_value};
use crate::types::{ConstId, ConstantKind, Constants, Scalar, Shape, TypeId, Types};

/// One component. An instruction, and not its type, says whether an integer is signed.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) scalar: Scalar,
    /// Zero-extended.
    pub(super) bits: u64,
}

impl Number {
    const ZERO: Self = Self { scalar: Scalar::U32, bits: 0 };

    #[inline(always)]
    pub(super) fn signed(self) -> i64 {
        let unused = 64 - self.scalar.bits();
        (self.bits << unused) as i64 >> unused
    }

    #[inline(always)]
    pub(super) fn float(self) -> f64 {
        float_value(self.scalar, self.bits)
    }

    #[inline(always)]
    pub(super) fn sign_bit(self) -> u64 {
        1 << (self.scalar.bits() - 1)
    }
}

/// The components of a scalar, vector or matrix, column by column.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub(super) shape: Shape,
    pub(super) bits: [u64; 16],
}

impl Lanes {
    pub(super) fn zero(ty: TypeId) -> Option<Self> {
        Some(Self { shape: ty.shape()?, bits: [0; 16] })
    }

    pub(super) fn read(constants: &Constants, id: ConstId) -> Option<Self> {
        let mut lanes = Self::zero(constants[id].ty)?;
        let Shape { columns, rows, .. } = lanes.shape;
        for column in 0..columns as usize {
            let vector = if columns > 1 { part(constants, id, column)? } else { id };
            for row in 0..rows as usize {
                lanes.bits[column * rows as usize + row] = number(constants, part(constants, vector, row)?)?.bits;
            }
        }
        Some(lanes)
    }

    pub(super) fn from_floats(ty: TypeId, values: &[f64; 16]) -> Option<Self> {
        let shape = ty.shape()?;
        Some(Self { shape, bits: values.map(|value| float_bits(shape.scalar, value)) })
    }

    pub(super) fn len(&self) -> usize {
        self.shape.components() as usize
    }

    pub(super) fn at(&self, position: usize) -> Number {
        Number { scalar: self.shape.scalar, bits: self.bits[position] }
    }

    /// The values, followed by zeros.
    pub(super) fn floats(&self) -> [f64; 16] {
        self.bits.map(|bits| float_value(self.shape.scalar, bits))
    }

    pub(super) fn write(&self, constants: &mut Constants) -> ConstId {
        let (shape, rows) = (self.shape, self.shape.rows as usize);
        let mut columns = [ConstId::new(0); 4];
        for (column, bits) in columns.iter_mut().zip(self.bits[..self.len()].chunks(rows)) {
            let mut parts = [ConstId::new(0); 4];
            for (part, &bits) in parts.iter_mut().zip(bits) {
                *part = constants.scalar(shape.scalar, bits);
            }
            *column = if rows > 1 { constants.composite(shape.column(), &parts[..rows]) } else { parts[0] };
        }
        if shape.is_matrix() { constants.composite(shape.ty(), &columns[..shape.columns as usize]) } else { columns[0] }
    }
}

#[inline(always)]
pub(super) fn number(constants: &Constants, id: ConstId) -> Option<Number> {
    let constant = &constants[id];
    match (constant.kind, constant.ty.shape()) {
        (ConstantKind::Scalar(bits), Some(shape)) => Some(Number { scalar: shape.scalar, bits }),
        _ => None,
    }
}

/// A column or a component. A scalar stands for all of them.
#[inline(always)]
pub(super) fn part(constants: &Constants, id: ConstId, position: usize) -> Option<ConstId> {
    match constants[id].kind {
        ConstantKind::Scalar(_) => Some(id),
        ConstantKind::Composite(list) if position < list.len() => Some(constants[list][position]),
        _ => None,
    }
}

/// The value of type `ty` each of whose components is `evaluate` of its type and of the operands' components there.
pub(super) fn componentwise(
    constants: &mut Constants,
    ty: TypeId,
    operands: &[ConstId],
    evaluate: impl Fn(Scalar, &[Number]) -> Option<u64>,
) -> Option<ConstId> {
    if operands.len() > 4 {
        return None;
    }
    map(constants, ty.shape()?, operands, &evaluate)
}

type Evaluate<'a> = &'a dyn Fn(Scalar, &[Number]) -> Option<u64>;

// The loops are plain because conversions of literals come here, in unoptimised builds too.
fn map(constants: &mut Constants, shape: Shape, operands: &[ConstId], evaluate: Evaluate) -> Option<ConstId> {
    let count = operands.len();
    if shape.is_scalar() {
        let (mut numbers, mut at) = ([Number::ZERO; 4], 0);
        while at < count {
            numbers[at] = number(constants, operands[at])?;
            at += 1;
        }
        let bits = evaluate(shape.scalar, &numbers[..count])?;
        return Some(constants.scalar(shape.scalar, bits));
    }
    let (length, rows) = if shape.is_matrix() { (shape.columns, shape.rows) } else { (shape.rows, 1) };
    let inner = Shape { scalar: shape.scalar, columns: 1, rows };
    let (mut results, mut position) = ([ConstId::new(0); 4], 0);
    while position < length as usize {
        let (mut parts, mut at) = ([ConstId::new(0); 4], 0);
        while at < count {
            parts[at] = part(constants, operands[at], position)?;
            at += 1;
        }
        results[position] = map(constants, inner, &parts[..count], evaluate)?;
        position += 1;
    }
    Some(constants.composite(shape.ty(), &results[..position]))
}

/// Like [`componentwise`], for an instruction that gives a struct of two results.
pub(super) fn componentwise_pair(
    types: &Types,
    constants: &mut Constants,
    ty: TypeId,
    operands: &[ConstId],
    evaluate: impl Fn(&[Number]) -> Option<[u64; 2]>,
) -> Option<ConstId> {
    if types.part_count(ty) != Some(2) {
        return None;
    }
    let mut half = |which: usize| {
        componentwise(constants, types.part(ty, which as u32), operands, |_, numbers| Some(evaluate(numbers)?[which]))
    };
    let parts = [half(0)?, half(1)?];
    Some(constants.composite(ty, &parts))
}
