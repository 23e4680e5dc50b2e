//! Types that the source gives in SPIR-V's own numbers.

use spirv::{FPEncoding, Op};

use super::{ConstId, Scalar, Shape, Type, TypeId, Types};
use crate::symbol::Symbol;
use ForeignOperand::Literal;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ForeignType {
    pub(crate) opcode: u32,
    pub(crate) operands: Vec<ForeignOperand>,
}

/// An operand that the source gives for a SPIR-V type, decoration or execution mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ForeignOperand {
    Literal(u32),
    String(Symbol),
    Constant(ConstId),
    Type(TypeId),
    /// The index of a global, in a decoration.
    Variable(usize),
}

impl ForeignType {
    /// The integer or IEEE float type that this is.
    pub(crate) fn plain_scalar(&self) -> Option<Scalar> {
        Some(match (Op::from_u32(self.opcode)?, &self.operands[..]) {
            (Op::TypeInt, &[Literal(bits @ (8 | 16 | 32 | 64)), Literal(sign @ 0..=1)]) => {
                Scalar::integer(bits, sign == 1)
            }
            (Op::TypeFloat, [Literal(16)]) => Scalar::F16,
            (Op::TypeFloat, [Literal(32)]) => Scalar::F32,
            (Op::TypeFloat, [Literal(64)]) => Scalar::F64,
            _ => return None,
        })
    }

    /// The float type that this is, if it names an encoding.
    fn encoded_float(&self) -> Option<Scalar> {
        let (Op::TypeFloat, &[Literal(bits), Literal(encoding)]) = (Op::from_u32(self.opcode)?, &self.operands[..])
        else {
            return None;
        };
        match (bits, FPEncoding::from_u32(encoding)?) {
            (16, FPEncoding::BFloat16KHR) => Some(Scalar::BF16),
            (8, FPEncoding::Float8E4M3EXT) => Some(Scalar::F8E4M3),
            (8, FPEncoding::Float8E5M2EXT) => Some(Scalar::F8E5M2),
            _ => None,
        }
    }

    /// Its part and how many it has, if it is the vector or matrix that `op` declares.
    pub(crate) fn repeated(&self, op: Op) -> Option<(TypeId, u8)> {
        match self.operands[..] {
            [ForeignOperand::Type(part), Literal(count @ 2..=4)] if self.opcode == op as u32 => {
                Some((part, count as u8))
            }
            _ => None,
        }
    }
}

impl Types {
    /// The number type that `ty` is, or spells out.
    pub(crate) fn spelled_scalar(&self, ty: TypeId) -> Option<Scalar> {
        match self.get(ty) {
            Type::Scalar(scalar) => Some(scalar),
            Type::Foreign(id) => self.foreign[id].plain_scalar().or_else(|| self.foreign[id].encoded_float()),
            _ => None,
        }
    }

    /// The scalar, vector or matrix that `ty` is, or spells out.
    pub(crate) fn spelled_shape(&self, ty: TypeId) -> Option<Shape> {
        if let Some(shape) = ty.shape() {
            return Some(shape);
        }
        let (column, columns) = self.repeated(ty, Op::TypeMatrix).unwrap_or((ty, 1));
        let (component, rows) = self.repeated(column, Op::TypeVector).unwrap_or((column, 1));
        let inner = component.shape().or_else(|| TypeId::scalar(self.spelled_scalar(component)?).shape())?;
        let shape = Shape { scalar: inner.scalar, columns: columns.max(inner.columns), rows: rows.max(inner.rows) };
        (columns == 1 || shape.rows > 1).then_some(shape)
    }

    fn repeated(&self, ty: TypeId, op: Op) -> Option<(TypeId, u8)> {
        if let Type::Foreign(id) = self.get(ty) { self.foreign[id].repeated(op) } else { None }
    }
}
