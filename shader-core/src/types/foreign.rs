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

impl Types {
    /// The number type that `ty` is, or spells out.
    pub(crate) fn spelled_scalar(&self, ty: TypeId) -> Option<Scalar> {
        use FPEncoding::*;
        let foreign = match self.get(ty) {
            Type::Scalar(scalar) => return Some(scalar),
            Type::Foreign(id) => &self.foreign[id],
            _ => return None,
        };
        Some(match (Op::from_u32(foreign.opcode)?, &foreign.operands[..]) {
            (Op::TypeInt, &[Literal(bits @ (8 | 16 | 32 | 64)), Literal(sign @ 0..=1)]) => {
                Scalar::integer(bits, sign == 1)
            }
            (Op::TypeFloat, [Literal(16)]) => Scalar::F16,
            (Op::TypeFloat, [Literal(32)]) => Scalar::F32,
            (Op::TypeFloat, [Literal(64)]) => Scalar::F64,
            (Op::TypeFloat, &[Literal(bits), Literal(encoding)]) => match (bits, FPEncoding::from_u32(encoding)?) {
                (16, BFloat16KHR) => Scalar::BF16,
                (8, Float8E4M3EXT) => Scalar::F8E4M3,
                (8, Float8E5M2EXT) => Scalar::F8E5M2,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The scalar, vector or matrix that `ty` is, or spells out.
    pub(crate) fn spelled_shape(&self, ty: TypeId) -> Option<Shape> {
        let (column, columns) = self.repeated(ty, Op::TypeMatrix).unwrap_or((ty, 1));
        let (component, rows) = self.repeated(column, Op::TypeVector).unwrap_or((column, 1));
        let inner = component.shape().or_else(|| TypeId::scalar(self.spelled_scalar(component)?).shape())?;
        let shape = Shape { scalar: inner.scalar, columns: columns.max(inner.columns), rows: rows.max(inner.rows) };
        (columns == 1 || shape.rows > 1).then_some(shape)
    }

    /// The part of a type that is spelled out with `op`, and how many it has.
    fn repeated(&self, ty: TypeId, op: Op) -> Option<(TypeId, u8)> {
        let Type::Foreign(id) = self.get(ty) else { return None };
        let ForeignType { opcode, operands } = &self.foreign[id];
        match operands[..] {
            [ForeignOperand::Type(part), Literal(count @ 2..=4)] if *opcode == op as u32 => Some((part, count as u8)),
            _ => None,
        }
    }
}
