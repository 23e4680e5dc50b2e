//! Operators on values whose types already agree.

use spirv::Op;

use super::Builder;
use crate::syntax::{BinaryOp, UnaryOp};
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::{Scalar, Shape, TypeId};

/// Of three things, the one for floats, for signed integers or for the other scalars.
#[inline(always)]
pub(crate) fn by_scalar<T: Copy>(scalar: Scalar, [float, signed, unsigned]: [T; 3]) -> T {
    match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
    }
}

/// The instruction for an operator on components of type `scalar`. A remainder has the sign of the dividend.
pub(crate) fn instruction(op: BinaryOp, scalar: Scalar) -> Op {
    use Op::*;
    let choices = match op {
        BinaryOp::Add => [FAdd, IAdd, IAdd],
        BinaryOp::Subtract => [FSub, ISub, ISub],
        BinaryOp::Multiply => [FMul, IMul, IMul],
        BinaryOp::Divide => [FDiv, SDiv, UDiv],
        BinaryOp::Remainder => [FRem, SRem, UMod],
        BinaryOp::ShiftLeft => return ShiftLeftLogical,
        BinaryOp::ShiftRight => [ShiftRightLogical, ShiftRightArithmetic, ShiftRightLogical],
        BinaryOp::And | BinaryOp::BitAnd if scalar.is_bool() => return LogicalAnd,
        BinaryOp::Or | BinaryOp::BitOr if scalar.is_bool() => return LogicalOr,
        BinaryOp::Xor | BinaryOp::BitXor | BinaryOp::NotEqual if scalar.is_bool() => return LogicalNotEqual,
        BinaryOp::Equal if scalar.is_bool() => return LogicalEqual,
        BinaryOp::And | BinaryOp::BitAnd => return BitwiseAnd,
        BinaryOp::Or | BinaryOp::BitOr => return BitwiseOr,
        BinaryOp::Xor | BinaryOp::BitXor => return BitwiseXor,
        BinaryOp::Less => [FOrdLessThan, SLessThan, ULessThan],
        BinaryOp::LessEqual => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual],
        BinaryOp::Greater => [FOrdGreaterThan, SGreaterThan, UGreaterThan],
        BinaryOp::GreaterEqual => [FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual],
        BinaryOp::Equal => [FOrdEqual, IEqual, IEqual],
        BinaryOp::NotEqual => [FUnordNotEqual, INotEqual, INotEqual],
    };
    by_scalar(scalar, choices)
}

impl Builder {
    pub(crate) fn unary(&mut self, op: UnaryOp, value: ExprId) -> ExprId {
        let Some(shape) = self.shape(value) else { return self.error() };
        let instruction = match op {
            UnaryOp::Plus => return value,
            _ if shape.is_matrix() => {
                return self.map_columns([value], shape.ty(), |builder, [column]| builder.unary(op, column));
            }
            UnaryOp::Negate if shape.scalar.is_float() => Op::FNegate,
            UnaryOp::Negate => Op::SNegate,
            UnaryOp::Not => Op::LogicalNot,
            UnaryOp::Complement => Op::Not,
        };
        self.op(instruction, shape.ty(), &[value])
    }

    /// An operator on each pair of components, with both operands evaluated. A scalar pairs with every component of
    /// the other operand. The components have one type, except in a shift. Matrices are not compared.
    pub(crate) fn componentwise(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        let (Some(a), Some(b)) = (self.shape(left), self.shape(right)) else { return self.error() };
        let shape = Shape { scalar: a.scalar, ..if a.is_scalar() { b } else { a } };
        if matches!(op, BinaryOp::Multiply) && a.scalar.is_float() && a.is_scalar() != b.is_scalar() {
            let scale = if shape.is_matrix() { Op::MatrixTimesScalar } else { Op::VectorTimesScalar };
            return if b.is_scalar() {
                self.op(scale, shape.ty(), &[left, right])
            } else {
                self.swapped(scale, shape.ty(), left, right)
            };
        }
        let (left, right) = (self.splat(left, shape.ty()), self.splat(right, shape.of(b.scalar)));
        if shape.is_matrix() {
            return self.map_columns([left, right], shape.ty(), |builder, [a, b]| builder.componentwise(op, a, b));
        }
        let ty = if op.is_comparison() { shape.of(Scalar::Bool) } else { shape.ty() };
        self.op(instruction(op, a.scalar), ty, &[left, right])
    }

    /// An instruction that takes `second` and then `first`, which are still evaluated in the order of their names.
    pub(crate) fn swapped(&mut self, op: Op, ty: TypeId, first: ExprId, second: ExprId) -> ExprId {
        let mark = self.begin();
        let matters = self.flags(first).with(self.flags(second)).has(ExprFlags::EFFECT);
        let first = if matters { self.share(first) } else { first };
        let result = self.op(op, ty, &[second, first]);
        self.finish(mark, result)
    }

    /// Whether two values of one type are equal in every part, or with `NotEqual` whether they differ in any.
    pub(crate) fn compare_whole(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        let (reduce, join) = if op == BinaryOp::Equal { (Op::All, BinaryOp::And) } else { (Op::Any, BinaryOp::Or) };
        let ty = self.ty(left);
        let constant = self.as_constant(left).is_some() && self.as_constant(right).is_some();
        let Some(count) = self.module.types.part_count(ty) else { return self.componentwise(op, left, right) };
        // Constants go part by part, since `OpSpecConstantOp` cannot reduce a vector.
        if ty.shape().is_some_and(Shape::is_vector) && !constant {
            let each = self.componentwise(op, left, right);
            return self.op(reduce, TypeId::BOOL, &[each]);
        }
        let mark = self.begin();
        let (left, right) = (self.share(left), self.share(right));
        let mut verdicts = Vec::new();
        for position in 0..count {
            let (a, b) = (self.part(left, position), self.part(right, position));
            verdicts.push(self.compare_whole(op, a, b));
        }
        // Joined in pairs, so that a long array does not make a deep tree.
        while verdicts.len() > 1 {
            let pairs = verdicts.chunks(2);
            verdicts =
                pairs.map(|pair| if let [a, b] = *pair { self.componentwise(join, a, b) } else { pair[0] }).collect();
        }
        let verdict = verdicts.pop().unwrap_or_else(|| self.bool(op == BinaryOp::Equal));
        self.finish(mark, verdict)
    }

    /// `&&` or `||` on `bool`s, which evaluates `right` only if it matters.
    pub(crate) fn short_circuit(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        if self.is_harmless(right, 3) {
            return self.componentwise(op, left, right);
        }
        let settled = self.bool(op == BinaryOp::Or);
        if op == BinaryOp::Or { self.conditional(left, settled, right) } else { self.conditional(left, right, settled) }
    }

    /// One of two values of the same type, of which only the one chosen has effects.
    pub(crate) fn conditional(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        let ty = self.ty(then);
        let Some(flags) = self.inherit(ty, &[condition, then, otherwise]) else { return self.error() };
        let constant = self.as_constant(then).is_some() && self.as_constant(otherwise).is_some();
        match (self.as_integer(condition), ty.shape()) {
            (Some(truth), _) if constant => {
                if truth != 0 {
                    then
                } else {
                    otherwise
                }
            }
            // A type that is only stored allows no `OpSelect`.
            (_, Some(shape))
                if !shape.is_matrix()
                    && (constant
                        || shape.scalar.size() >= 4 && self.is_harmless(then, 1) && self.is_harmless(otherwise, 1)) =>
            {
                self.select(condition, then, otherwise)
            }
            _ => self.push(ExprKind::Conditional(condition, then, otherwise), ty, flags),
        }
    }

    /// Chooses each component from two scalars or vectors, which are both evaluated.
    pub(crate) fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        let Some(shape) = self.shape(then) else { return self.error() };
        let condition = self.splat(condition, shape.of(Scalar::Bool));
        self.op(Op::Select, shape.ty(), &[condition, then, otherwise])
    }

    /// Whether evaluating a value needlessly is cheap and cannot be noticed: it reads only the invocation's own
    /// variables, at fixed places, through at most `depth` operations that are defined for all operands.
    fn is_harmless(&self, expr: ExprId, depth: u32) -> bool {
        use Op::*;
        match self.body.exprs[expr].kind {
            ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Reuse(_) => true,
            ExprKind::Global(global) => {
                matches!(self.module.globals[global].storage, spirv::StorageClass::Private | spirv::StorageClass::Input)
            }
            ExprKind::Load(inner) | ExprKind::Part(inner, _) | ExprKind::Swizzle(inner, _) => {
                self.is_harmless(inner, depth)
            }
            ExprKind::Op(op, operands) if depth > 0 => {
                let is_logic_or_comparison = (Any as u32..=FUnordGreaterThanEqual as u32).contains(&(op as u32));
                (is_logic_or_comparison || matches!(op, FNegate | SNegate | BitwiseAnd))
                    && self.body.operands[operands].iter().all(|&operand| self.is_harmless(operand, depth - 1))
            }
            _ => false,
        }
    }
}
