//! Unary, binary and conditional operators.

use spirv::Op;

use crate::check::glsl::Checker;
use crate::check::glsl::facts::Holds;
use crate::limits;
use crate::source::Span;
use crate::syntax::{self, BinaryOp, UnaryOp};
use crate::tree::ExprId;
use crate::types::{Scalar, Shape, Type, TypeId};

impl Checker<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: syntax::ExprId, span: Span) -> ExprId {
        let operand = self.value(operand);
        let ty = self.b.ty(operand);
        self.b.span = span;
        let fits = ty.shape().is_some_and(|shape| match op {
            UnaryOp::Not => ty == TypeId::BOOL,
            UnaryOp::Complement => shape.scalar.is_integer(),
            UnaryOp::Plus | UnaryOp::Negate => is_number(shape.scalar),
        });
        if ty == TypeId::ERROR || !self.require_arithmetic(ty, span) {
            return self.b.error();
        } else if fits {
            let result = self.b.unary(op, operand);
            if let (UnaryOp::Negate, Some(written)) = (op, self.unrounded(operand)) {
                self.current.rounded_literals.push((result, -written));
            }
            return result;
        } else if let Some(result) = self.cooperative_unary(op, operand) {
            return result;
        }
        let message = format!("`{}` cannot be applied to `{}`", op.spelling(), self.type_name(ty));
        let report = self.error(span, message);
        if op == UnaryOp::Not && ty.shape().is_some_and(|shape| shape.scalar.is_bool()) {
            report.help("use `not(…)`");
        }
        self.b.error()
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let (first, second) = (self.b.ty(left), self.b.ty(right));
        let result = match (first.shape(), second.shape()) {
            (Some(a), Some(b)) => {
                if (a.scalar.size() < 4 || b.scalar.size() < 4)
                    && !(self.require_arithmetic(first, span) && self.require_arithmetic(second, span))
                {
                    return self.b.error();
                }
                self.numeric_binary(op, (left, a), (right, b))
            }
            _ if first == TypeId::ERROR || second == TypeId::ERROR => return self.b.error(),
            _ if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) => self.compare_composites(op, left, right, span),
            _ => self.reference_binary(op, left, right, span).or_else(|| self.cooperative_binary(op, left, right)),
        };
        match result {
            Some(result) => result,
            None => self.report_operands(op, first, second, span),
        }
    }

    #[cold]
    fn report_operands(&mut self, op: BinaryOp, left: TypeId, right: TypeId, span: Span) -> ExprId {
        let message = format!(
            "`{}` cannot be applied to `{}` and `{}`",
            op.spelling(),
            self.type_name(left),
            self.type_name(right)
        );
        let help = match (op, left.shape(), right.shape()) {
            (BinaryOp::Remainder, Some(a), Some(b)) if a.scalar.is_float() || b.scalar.is_float() => {
                Some("use `mod(…)`")
            }
            (BinaryOp::Less | BinaryOp::LessEqual | BinaryOp::Greater | BinaryOp::GreaterEqual, Some(a), _)
                if a.is_vector() =>
            {
                Some("vectors are compared with `lessThan(…)` and its like")
            }
            (_, Some(a), Some(b)) if self.common_scalar(a.scalar, b.scalar).is_none() => {
                Some("convert one of them with a constructor")
            }
            _ => None,
        };
        let report = self.error(span, message);
        if let Some(help) = help {
            report.help(help);
        }
        self.b.error()
    }

    fn numeric_binary(
        &mut self,
        op: BinaryOp,
        (left, a): (ExprId, Shape),
        (right, b): (ExprId, Shape),
    ) -> Option<ExprId> {
        use BinaryOp::*;
        let same_size = a.rows == b.rows && a.columns == b.columns;
        if matches!(op, ShiftLeft | ShiftRight) {
            let fits = a.scalar.is_integer() && b.scalar.is_integer() && (same_size || b.is_scalar());
            let precision = self.b.flags(left);
            let shifted = fits.then(|| self.b.componentwise(op, left, right))?;
            return Some(self.b.with_precision(shifted, precision));
        }
        let scalar = self.common_scalar(a.scalar, b.scalar)?;
        let pairs_up = same_size || a.is_scalar() || b.is_scalar();
        let is_product = matches!(op, Multiply) && (a.is_matrix() || b.is_matrix()) && !a.is_scalar() && !b.is_scalar();
        let fits = match op {
            Add | Subtract | Multiply | Divide => is_number(scalar) && (pairs_up || is_product),
            Remainder | BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight => scalar.is_integer() && pairs_up,
            Less | LessEqual | Greater | GreaterEqual => is_number(scalar) && same_size && a.is_scalar(),
            Equal | NotEqual => same_size && !scalar.is_storage_float(),
            And | Or | Xor => scalar.is_bool() && same_size && a.is_scalar(),
        };
        if !fits {
            return None;
        }
        let (left, right) = if a.scalar as u8 == b.scalar as u8 {
            (left, right)
        } else {
            (self.converted(left, scalar), self.converted(right, scalar))
        };
        Some(match op {
            _ if is_product => return self.product(left, right, Shape { scalar, ..a }, b),
            Equal | NotEqual => self.b.compare_whole(op, left, right),
            And | Or => self.b.short_circuit(op, left, right),
            // The result for negative operands is undefined; these are the ones that glslc gives.
            Remainder if scalar.is_signed() && !(self.is_known(left) && self.is_known(right)) => {
                let ty = if a.is_scalar() { b.of(scalar) } else { a.of(scalar) };
                let operands = [self.b.splat(left, ty), self.b.splat(right, ty)];
                self.b.op(Op::SMod, ty, &operands)
            }
            _ => self.b.componentwise(op, left, right),
        })
    }

    /// Whether `value` is a constant that no specialization can change.
    fn is_known(&self, value: ExprId) -> bool {
        self.b.as_constant(value).is_some_and(|constant| !self.b.module.constants[constant].specialized)
    }

    fn product(&mut self, left: ExprId, right: ExprId, a: Shape, b: Shape) -> Option<ExprId> {
        let (op, inner, ty) = match (a.is_matrix(), b.is_matrix()) {
            (false, _) => (Op::VectorTimesMatrix, a.rows, TypeId::vector(a.scalar, b.columns)),
            (true, false) => (Op::MatrixTimesVector, a.columns, a.column()),
            (true, true) => (Op::MatrixTimesMatrix, a.columns, TypeId::matrix(a.scalar, b.columns, a.rows)),
        };
        if inner == b.rows { Some(self.b.op(op, ty, &[left, right])) } else { None }
    }

    fn compare_composites(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Option<ExprId> {
        let ty = self.b.ty(left);
        let facts = self.facts(ty);
        let incomparable = Holds::OPAQUE
            .with(Holds::SPECIALIZED_ARRAY)
            .with(Holds::STORAGE_FLOAT)
            .with(Holds::REFERENCE)
            .with(Holds::COOPERATIVE_MATRIX)
            .with(Holds::FOREIGN);
        if ty != self.b.ty(right) || facts.depth == 0 || facts.holds.has(incomparable) {
            return None;
        }
        self.compared_scalars = self.compared_scalars.saturating_add(facts.scalars.saturating_mul(facts.depth.into()));
        if self.compared_scalars > limits::COMPARED_SCALARS {
            let message =
                format!("comparisons of arrays and structs pass the limit of {} steps", limits::COMPARED_SCALARS);
            self.error(span, message).help("compare the elements in a loop");
            return Some(self.b.error());
        }
        self.require_arithmetic(ty, span);
        Some(self.b.compare_whole(op, left, right))
    }

    pub(super) fn conditional(
        &mut self,
        condition: syntax::ExprId,
        then: syntax::ExprId,
        otherwise: syntax::ExprId,
        span: Span,
    ) -> ExprId {
        let condition = self.value(condition);
        let condition = self.as_condition(condition);
        let (then, otherwise) = (self.value(then), self.value(otherwise));
        if self.b.is_error(then) || self.b.is_error(otherwise) {
            return self.b.error();
        }
        self.b.span = span;
        let Some((then, otherwise)) = self.unify(then, otherwise) else {
            let (first, second) = (self.type_name_of(then), self.type_name_of(otherwise));
            return self
                .fail(span, format!("the two values of `?:` have the different types `{first}` and `{second}`"));
        };
        let ty = self.b.ty(then);
        if self.holds(ty).has(Holds::OPAQUE) || self.b.module.types.get(ty) == Type::String {
            return self.fail(span, format!("`?:` cannot choose a `{}`", self.type_name(ty)));
        }
        self.require_arithmetic(ty, span);
        self.b.conditional(condition, then, otherwise)
    }
}

/// Whether the arithmetic operators take it.
pub(super) fn is_number(scalar: Scalar) -> bool {
    !scalar.is_bool() && !scalar.is_storage_float()
}
