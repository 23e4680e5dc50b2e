//! Operators and constructors of cooperative matrices.

use spirv::Op;

use crate::check::build::{by_scalar, conversion, instruction};
use crate::check::glsl::Checker;
use crate::syntax::{BinaryOp, UnaryOp};
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::{ConstId, Scalar, Type, TypeId};

impl Checker<'_> {
    /// The components of a cooperative matrix, and its scope, rows, columns and use.
    pub(crate) fn cooperative(&self, ty: TypeId) -> Option<(Scalar, [ConstId; 4])> {
        match self.b.module.types.get(ty) {
            Type::CooperativeMatrix(scalar, parameters) => Some((scalar, parameters)),
            _ => None,
        }
    }

    pub(super) fn cooperative_unary(&mut self, op: UnaryOp, operand: ExprId) -> Option<ExprId> {
        let ty = self.b.ty(operand);
        let (scalar, _) = self.cooperative(ty).filter(|matrix| !matrix.0.is_storage_float())?;
        match op {
            UnaryOp::Plus => Some(operand),
            UnaryOp::Negate => {
                Some(self.b.effect(by_scalar(scalar, [Op::FNegate, Op::SNegate, Op::SNegate]), ty, &[operand]))
            }
            _ => None,
        }
    }

    pub(super) fn cooperative_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<ExprId> {
        let (first, second) = (self.b.ty(left), self.b.ty(right));
        let is_first = self.cooperative(first).is_some();
        let (ty, other) = if is_first { (first, second) } else { (second, first) };
        let (scalar, _) = self.cooperative(ty).filter(|matrix| !matrix.0.is_storage_float())?;
        if first == second && matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide) {
            return Some(self.b.effect(instruction(op, scalar), ty, &[left, right]));
        } else if op != BinaryOp::Multiply || self.conversion_cost(other, TypeId::scalar(scalar)).is_none() {
            return None;
        }
        let (mark, mut operands) = (self.b.begin(), [left, right]);
        self.fix_order(&mut operands);
        let [matrix, factor] = if is_first { operands } else { [operands[1], operands[0]] };
        let factor = self.converted(factor, scalar);
        let product = self.b.effect(Op::MatrixTimesScalar, ty, &[matrix, factor]);
        Some(self.b.finish(mark, product))
    }

    pub(super) fn cooperative_length(&mut self, ty: TypeId) -> ExprId {
        let operand = self.b.push(ExprKind::TypeOperand, ty, ExprFlags::NONE);
        self.b.effect(Op::CooperativeMatrixLengthKHR, TypeId::U32, &[operand])
    }

    /// The matrix of type `ty` from one scalar, or from a matrix of other components.
    pub(crate) fn construct_cooperative(&mut self, ty: TypeId, value: ExprId) -> Option<ExprId> {
        let (to, parameters) = self.cooperative(ty)?;
        if self.b.shape(value).is_some_and(|shape| shape.is_scalar()) {
            let component = self.b.convert(value, to);
            return Some(self.b.construct(ty, &[component]));
        }
        let (from, _) = self.cooperative(self.b.ty(value)).filter(|source| source.1 == parameters)?;
        let (op, between) = match conversion(from, to) {
            _ if from == to => return Some(value),
            Some(Op::FConvert) if from.bits() == to.bits() => (Op::FConvert, Scalar::F32),
            Some(op) => (op, to),
            None if from.bits() == to.bits() => (Op::Bitcast, to),
            None if from.is_signed() => (Op::SConvert, to),
            None => (Op::UConvert, Scalar::integer(to.bits(), false)),
        };
        let between = self.b.module.types.intern(Type::CooperativeMatrix(between, parameters));
        let converted = self.b.effect(op, between, &[value]);
        self.construct_cooperative(ty, converted)
    }
}
