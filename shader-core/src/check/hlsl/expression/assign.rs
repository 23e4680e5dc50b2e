//! Assignments, `++` and `--`. The right side is evaluated before the left.

use crate::check::hlsl::Checker;
use crate::check::hlsl::part::{Bits, Step};
use crate::check::hlsl::value::{Form, Proxy, Value};
use crate::syntax::{self, BinaryOp, ExprKind};
use crate::tree::{self, ExprId};

impl Checker<'_> {
    /// An expression that is about to be written. As in C++, an assignment or a `++x` stands for what it changed.
    fn target(&mut self, expr: syntax::ExprId) -> Value {
        match self.ast.exprs[expr].kind {
            ExprKind::Assign(op, left, right) => self.assignment(op, left, right, true),
            ExprKind::Step { op, prefix: true, operand } => self.step(op, true, operand, true),
            _ => self.expression(expr),
        }
    }

    pub(super) fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        left: syntax::ExprId,
        right: syntax::ExprId,
        as_target: bool,
    ) -> Value {
        let (target, mut value) = (self.target(left), self.expression(right));
        if !self.expect_writable(target, "assign to") || value.ty.is_error() {
            return Value::error(self.b.span);
        }
        let is_variable = matches!(target.form, Form::Tree(place) if self.b.is_fixed_place(place));
        let is_ordered = (op.is_some() || !is_variable) && (self.has_effect(value) || self.has_effect(target));
        if let (None, Form::Tree(place), false, false) = (op, target.form, is_ordered, as_target) {
            let new = self.convert(value, target.ty);
            let store = self.b.assign(place, new);
            return self.computed(target.ty, store);
        }
        let mark = self.b.begin();
        if is_ordered {
            value = self.snapshot(value);
        }
        let target = self.pin(target);
        if let Some(op) = op {
            value = self.binary(op, target, value);
        }
        let new = self.convert(value, target.ty);
        self.finish_assignment(mark, target, new, None, as_target)
    }

    pub(super) fn step(&mut self, op: BinaryOp, prefix: bool, operand: syntax::ExprId, as_target: bool) -> Value {
        let (target, span) = (self.target(operand), self.b.span);
        if !self.expect_writable(target, "change") {
            return Value::error(span);
        }
        if self.arithmetic(target.ty).is_none() {
            return self
                .wrong(span, format!("`{0}{0}` does not apply to `{1}`", op.spelling(), self.describe(target.ty)));
        }
        let mark = self.b.begin();
        let target = self.pin(target);
        let old = if prefix { target } else { self.snapshot(target) };
        let new = self.binary(op, old, Value::int(1, span));
        let new = self.cast(new, target.ty);
        let (new, result) = (self.read(new), (!prefix).then(|| self.read(old)));
        self.finish_assignment(mark, target, new, result, as_target)
    }

    /// Writes a pinned target and closes the sequence, whose value is `result` or else what the target then holds.
    fn finish_assignment(
        &mut self,
        mark: usize,
        target: Value,
        new: ExprId,
        result: Option<ExprId>,
        as_target: bool,
    ) -> Value {
        let place = self.as_place(target);
        let whole =
            place.filter(|&place| as_target && !matches!(self.b.body.exprs[place].kind, tree::ExprKind::Swizzle(..)));
        let last = match (place, whole.or(result)) {
            (Some(place), None) => self.b.assign(place, new),
            (_, last) => {
                let new = self.b.share(new);
                self.write(target, new);
                last.unwrap_or_else(|| match self.as_proxy(target) {
                    Some(Proxy::Within { step: Step::Bits(bits), .. }) => {
                        self.extract_bits(new, Bits { offset: 0, ..bits })
                    }
                    _ => new,
                })
            }
        };
        let sequence = self.b.finish(mark, last);
        self.computed(target.ty, sequence).writable(whole.is_some())
    }
}
