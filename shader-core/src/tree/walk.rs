//! Ways around the expressions of a body.

use super::{Body, ExprId, ExprKind};

impl Body {
    /// The place or value that `expr` is a part of, or merely stands for.
    #[inline]
    pub(crate) fn base_of(&self, expr: ExprId) -> Option<ExprId> {
        match self.exprs[expr].kind {
            ExprKind::Part(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Reuse(base) => {
                Some(base)
            }
            ExprKind::Sequence(steps) => self.operands[steps].last().copied(),
            _ => None,
        }
    }

    /// The variable, dereference or value at the bottom of [`Self::base_of`].
    pub(crate) fn root_of(&self, mut expr: ExprId) -> ExprId {
        while let Some(base) = self.base_of(expr) {
            expr = base;
        }
        expr
    }

    /// Calls `visit` with each operand that `expr` evaluates, in order.
    pub(crate) fn for_each_operand(&self, expr: ExprId, mut visit: impl FnMut(ExprId)) {
        use ExprKind::*;
        match self.exprs[expr].kind {
            Error | Constant(_) | Literal(_) | String(_) | TypeOperand | Local(_) | Global(_) | Reuse(_) => {}
            Deref(only)
            | Part(only, _)
            | Swizzle(only, _)
            | Load(only)
            | AddressOf(only)
            | ArrayLength(only)
            | ArrayStride(only)
            | NonUniform(only) => visit(only),
            Index(first, second) | Assign(first, second) => [first, second].into_iter().for_each(visit),
            Conditional(first, second, third) => [first, second, third].into_iter().for_each(visit),
            Op(_, operands) | Math(_, operands) | Foreign { operands, .. } | Call(_, operands) | Sequence(operands) => {
                self.operands[operands].iter().copied().for_each(visit);
            }
        }
    }
}
