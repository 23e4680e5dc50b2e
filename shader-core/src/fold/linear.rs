//! Products of vectors and matrices, determinants and geometry.

use std::array::from_fn;

use spirv::{GlslStd450Op, Op};

use super::lanes::{Lanes, Number, number};
use crate::types::{ConstId, ConstantKind, Constants, Scalar, TypeId};

/// Components, column by column, followed by zeros.
type Floats = [f64; 16];

/// The terms are added in order, with no zero to start from, so that the sign of a zero is kept.
fn sum(count: usize, term: impl Fn(usize) -> f64) -> f64 {
    (1..count).fold(term(0), |total, at| total + term(at))
}

pub(super) fn product(constants: &mut Constants, op: Op, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let (left, right) = (Lanes::read(constants, *operands.first()?)?, Lanes::read(constants, *operands.last()?)?);
    let (rows, columns) = (left.shape.rows as usize, left.shape.columns as usize);
    if op == Op::Transpose {
        let bits = from_fn(|at| left.bits[(at % columns * rows + at / columns) % 16]);
        return Some(Lanes { shape: ty.shape()?, bits }.write(constants));
    }
    // Each is a product of two matrices, once a vector is taken for a row where the instruction says so.
    let (rows, inner) = if matches!(op, Op::Dot | Op::VectorTimesMatrix) { (1, rows) } else { (rows, columns) };
    let (a, b) = (left.floats(), right.floats());
    let values = from_fn(|at| sum(inner, |k| a[k * rows + at % rows] * b[(at / rows * inner + k) % 16]));
    Some(Lanes::from_floats(ty, &values)?.write(constants))
}

/// `Determinant` and `MatrixInverse`.
pub(super) fn square(constants: &mut Constants, op: GlslStd450Op, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let lanes = Lanes::read(constants, *operands.first()?)?;
    let (matrix, size) = (lanes.floats(), lanes.shape.rows as usize);
    let whole = sum(size, |row| matrix[row] * cofactor(&matrix, size, 0, row));
    let mut values = [whole; 16];
    if op == GlslStd450Op::MatrixInverse {
        for (at, value) in values[..size * size].iter_mut().enumerate() {
            *value = cofactor(&matrix, size, at % size, at / size) / whole;
        }
    }
    Some(Lanes::from_floats(ty, &values)?.write(constants))
}

fn cofactor(matrix: &Floats, size: usize, column: usize, row: usize) -> f64 {
    let minor = |c: usize, r: usize| matrix[(c + (c >= column) as usize) * size + r + (r >= row) as usize];
    let cross = |c: usize, r: usize, s: usize| minor(c, r) * minor(c + 1, s) - minor(c, s) * minor(c + 1, r);
    let value = match size {
        2 => minor(0, 0),
        3 => cross(0, 0, 1),
        4 => minor(0, 0) * cross(1, 1, 2) - minor(0, 1) * cross(1, 0, 2) + minor(0, 2) * cross(1, 0, 1),
        _ => 1.0,
    };
    if (column + row).is_multiple_of(2) { value } else { -value }
}

pub(super) fn geometry(
    constants: &mut Constants,
    op: GlslStd450Op,
    ty: TypeId,
    operands: &[ConstId],
) -> Option<ConstId> {
    use GlslStd450Op::*;
    let vectors: Vec<Floats> =
        operands.iter().map(|&operand| Some(Lanes::read(constants, operand)?.floats())).collect::<Option<_>>()?;
    let dot = |a: &Floats, b: &Floats| sum(4, |at| a[at] * b[at]);
    let values = match (op, vectors.as_slice()) {
        (Length, [x]) => [dot(x, x).sqrt(); 16],
        (Distance, [x, y]) => [sum(4, |at| (x[at] - y[at]) * (x[at] - y[at])).sqrt(); 16],
        (Normalize, [x]) => x.map(|component| component / dot(x, x).sqrt()),
        (Cross, [x, y]) => from_fn(|at| x[(at + 1) % 3] * y[(at + 2) % 3] - y[(at + 1) % 3] * x[(at + 2) % 3]),
        (FaceForward, [normal, incident, reference]) if dot(reference, incident) < 0.0 => *normal,
        (FaceForward, [normal, _, _]) => normal.map(|component| -component),
        (Reflect, [incident, normal]) => from_fn(|at| incident[at] - 2.0 * dot(normal, incident) * normal[at]),
        (Refract, [incident, normal, [eta, ..]]) => {
            let cosine = dot(normal, incident);
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            if k < 0.0 { [0.0; 16] } else { from_fn(|at| eta * incident[at] - (eta * cosine + k.sqrt()) * normal[at]) }
        }
        _ => return None,
    };
    Some(Lanes::from_floats(ty, &values)?.write(constants))
}

/// `SDot` and its kin. With a literal at the end, the operands are words that hold four bytes each.
pub(super) fn integer_dot(constants: &mut Constants, op: Op, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let result = ty.shape()?.scalar;
    let packed = matches!(constants[*operands.last()?].kind, ConstantKind::Literal(_));
    let signed = [!matches!(op, Op::UDot | Op::UDotAccSat), matches!(op, Op::SDot | Op::SDotAccSat)];
    let value = |number: Number, signed: bool| if signed { number.signed() as i128 } else { number.bits as i128 };
    let (left, right) = (Lanes::read(constants, *operands.first()?)?, Lanes::read(constants, *operands.get(1)?)?);
    let component = |lanes: &Lanes, at: usize| match packed {
        true => Number { scalar: Scalar::U8, bits: lanes.bits[0] >> (8 * at) & 0xff },
        false => lanes.at(at),
    };
    let mut total = (0..4).fold(0i128, |total, at| {
        let (a, b) = (value(component(&left, at), signed[0]), value(component(&right, at), signed[1]));
        total.wrapping_add(a.wrapping_mul(b))
    });
    if matches!(op, Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat) {
        let span = 1i128 << result.bits();
        let least = if signed[0] { -span / 2 } else { 0 };
        let accumulator = value(number(constants, *operands.get(2)?)?, signed[0]);
        total = total.saturating_add(accumulator).clamp(least, least + span - 1);
    }
    Some(constants.scalar(result, total as u64))
}
