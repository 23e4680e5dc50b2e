//! Unary, binary and conditional operators.

use crate::arena::Id;
use crate::check::hlsl::Checker;
use crate::check::hlsl::declare::CallableId;
use crate::check::hlsl::names::{Entity, Wanted};
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::{Choice, Form, Proxy, Value};
use crate::syntax::hlsl::{Base, Numeric, Operator, Rank};
use crate::syntax::{self, BinaryOp, Name, UnaryOp};
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::TypeId;

/// The type in which two operands meet: a single component is repeated, and the larger of two shapes is cut down.
pub(crate) fn common_shape(a: Numeric, b: Numeric) -> Option<Numeric> {
    let shape = match (a.count(), b.count()) {
        (1, 1) if b.rank as u8 > a.rank as u8 => b,
        (_, 1) => a,
        (1, _) => b,
        _ if a.is_matrix() != b.is_matrix() && (a.is_grid() || b.is_grid()) => {
            Some(a).filter(|_| a.count() == b.count())?
        }
        (m, n) if a.is_matrix() != b.is_matrix() => Numeric { rank: Rank::Vector, rows: 1, columns: m.min(n), ..a },
        _ if a.rows <= b.rows && a.columns <= b.columns => a,
        _ if b.rows <= a.rows && b.columns <= a.columns => b,
        _ => return None,
    };
    Some(Numeric { base: a.base.common(b.base), ..shape })
}

/// `bool`s take part in arithmetic as `int`s.
fn promoted(base: Base) -> Base {
    if base.is(Base::Bool) { Base::Int } else { base }
}

/// The shape of an operand, in which a literal that needs more than an `int` has the type that holds it.
fn widened(value: Value, shape: Numeric, other: Numeric) -> Numeric {
    match value.form {
        Form::Int(_)
            if (other.base.is_literal() || other.base.is(Base::Bool)) && !value.concrete_type().is(Ty::INT) =>
        {
            value.concrete_type().numeric().unwrap_or(shape)
        }
        _ => shape,
    }
}

impl Checker<'_> {
    /// The functions with which a struct defines an operator.
    pub(super) fn operators_of(&mut self, ty: Ty, operator: Operator) -> Option<Id<Vec<CallableId>>> {
        let scope = self.record(ty)?.scope;
        let name = self.session.names.find(&operator.function_name())?;
        if let Entity::Functions(functions) = self.member_of(scope, name, Wanted::Callee)? {
            Some(functions)
        } else {
            None
        }
    }

    /// The call of the operator that the first operand's struct defines, or else the surrounding code.
    pub(super) fn overloaded(&mut self, operator: Operator, operands: &[Value]) -> Option<Value> {
        let (symbol, object) = (self.session.names.find(&operator.function_name())?, self.contents_of(operands[0]));
        let name = Name { symbol, span: self.b.span };
        if let Some(methods) = self.operators_of(object.ty, operator) {
            return Some(self.call_overloaded(methods, Some(object), self.plain_call(name, &operands[1..])));
        }
        let Entity::Functions(functions) = self.find(symbol, Wanted::Callee)? else { return None };
        let is_free = self.overloads[functions].iter().all(|&function| self.callable(function).owner.is_none());
        is_free.then(|| self.call_overloaded(functions, None, self.plain_call(name, operands)))
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: syntax::ExprId) -> Value {
        let (operand, span) = (self.expression(operand), self.b.span);
        let shape = match (op, operand.form, self.arithmetic(operand.ty)) {
            (UnaryOp::Plus, Form::Int(_) | Form::Float(_), _) => return operand,
            (UnaryOp::Negate, Form::Int(value), _) => return Value::int(value.wrapping_neg(), span),
            (UnaryOp::Negate, Form::Float(value), _) => return Value::float(-value, span),
            (UnaryOp::Complement, Form::Int(value), _) => return Value::int(!value, span),
            (_, _, Some(shape)) if op != UnaryOp::Complement || !shape.base.is_float() => shape,
            _ if operand.ty.is_error() => return operand,
            _ => {
                return self.overloaded(Operator::Unary(op), &[operand]).unwrap_or_else(|| {
                    self.wrong(span, format!("`{}` does not apply to `{}`", op.spelling(), self.describe(operand.ty)))
                });
            }
        };
        let ty = shape.of(if op == UnaryOp::Not { Base::Bool } else { promoted(shape.base) });
        let operand = self.convert(operand, ty);
        let result = self.by_rows(ty, &[operand], &mut |checker, row| checker.b.unary(op, row[0]));
        self.computed(ty, result)
    }

    pub(super) fn binary_expression(&mut self, op: BinaryOp, left: syntax::ExprId, right: syntax::ExprId) -> Value {
        let (left, right) = (self.expression(left), self.expression(right));
        self.binary(op, left, right)
    }

    pub(crate) fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        use BinaryOp::*;
        if !matches!(left.form, Form::Tree(_))
            && let Some(folded) = self.fold_literals(op, left.form, right.form)
        {
            return folded;
        }
        let (Some(a), Some(b)) = (self.arithmetic(left.ty), self.arithmetic(right.ty)) else {
            return self.other_binary(op, left, right);
        };
        let (a, b) = (widened(left, a, b), widened(right, b, a));
        let Some(mut shape) = common_shape(a, b) else { return self.other_binary(op, left, right) };
        shape.base = match op {
            Xor => return self.other_binary(op, left, right),
            And | Or if self.version >= 2021 => return self.short_circuit(op, left, right, shape),
            And | Or => Base::Bool,
            ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor if shape.base.is_float() => {
                return self.other_binary(op, left, right);
            }
            ShiftLeft | ShiftRight => return self.shift(op, left, right, shape),
            Equal | NotEqual | BitAnd | BitOr | BitXor => shape.base,
            _ => promoted(shape.base),
        };
        // SPIR-V multiplies by a scalar without repeating it.
        let scales = matches!(op, Multiply) && shape.base.is_float();
        let operand_type =
            |operand: Numeric| if scales && operand.count() == 1 { Ty::scalar(shape.base) } else { shape.ty() };
        let (x, y) = (self.convert(left, operand_type(a)), self.convert(right, operand_type(b)));
        let ty = if op.is_comparison() { shape.of(Base::Bool) } else { shape.ty() };
        let result = match scales || !shape.is_grid() {
            true => self.b.componentwise(op, x, y),
            false => self.by_rows(ty, &[x, y], &mut |checker, rows| checker.b.componentwise(op, rows[0], rows[1])),
        };
        // Flags that are combined keep their enum.
        let keeps_enum =
            left.ty.is(right.ty) && left.ty.numeric().is_none() && self.arithmetic(left.ty) == ty.numeric();
        self.computed(if keeps_enum { left.ty } else { ty }, result)
    }

    fn other_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        if left.ty.is_error() || right.ty.is_error() {
            return Value::error(self.b.span);
        }
        self.overloaded(Operator::Binary(op), &[left, right]).unwrap_or_else(|| {
            let (left, right) = (self.describe(left.ty), self.describe(right.ty));
            self.wrong(self.b.span, format!("`{}` does not apply to `{left}` and `{right}`", op.spelling()))
        })
    }

    fn short_circuit(&mut self, op: BinaryOp, left: Value, right: Value, shape: Numeric) -> Value {
        if shape.count() > 1 {
            let function = if op == BinaryOp::And { "and" } else { "or" };
            self.error(
                self.b.span,
                format!("`{}` needs scalars, found `{}`", op.spelling(), self.describe(shape.ty())),
            )
            .help(format!("write `{function}(a, b)`, or compile as HLSL 2018"));
            return Value::error(self.b.span);
        }
        let (left, right) = (self.convert(left, Ty::BOOL), self.convert(right, Ty::BOOL));
        let result = match self.b.as_integer(left) {
            Some(truth) if (truth != 0) == (op == BinaryOp::Or) => left,
            Some(_) => right,
            None => self.b.short_circuit(op, left, right),
        };
        self.computed(Ty::BOOL, result)
    }

    /// The result has the type of the left operand, and only the low bits of the right one count.
    fn shift(&mut self, op: BinaryOp, left: Value, right: Value, shape: Numeric) -> Value {
        let base = match self.arithmetic(left.concrete_type()).map_or(shape.base, |left| promoted(left.base)) {
            base if left.ty.is(Ty::scalar(Base::LiteralInt)) && shape.base.scalar().size() >= 4 => {
                base.common(shape.base)
            }
            base => base,
        };
        let (ty, line) = (shape.of(base), Numeric { base, ..shape }.line());
        let operands = [self.convert(left, ty), self.convert(right, ty)];
        let result = self.by_rows(ty, &operands, &mut |checker, rows| {
            let mask = checker.b.number(line, (base.scalar().bits() - 1).into());
            let amount = checker.b.componentwise(BinaryOp::BitAnd, rows[1], mask);
            checker.b.componentwise(op, rows[0], amount)
        });
        self.computed(ty, result)
    }

    pub(super) fn conditional(
        &mut self,
        condition: syntax::ExprId,
        then: syntax::ExprId,
        otherwise: syntax::ExprId,
    ) -> Value {
        let (condition, then, otherwise) =
            (self.expression(condition), self.expression(then), self.expression(otherwise));
        let is_vector = self.arithmetic(condition.ty).is_some_and(|shape| shape.count() > 1);
        if is_vector && self.version >= 2021 {
            self.error(
                condition.span,
                format!("`?:` needs a scalar condition, found `{}`", self.describe(condition.ty)),
            )
            .help("write `select(condition, a, b)`, or compile as HLSL 2018");
            return Value::error(self.b.span);
        }
        let ty = self.common_type(then, otherwise);
        if is_vector || self.version < 2021 && (self.has_effect(then) || self.has_effect(otherwise)) && !ty.is(Ty::VOID)
        {
            return self.select(condition, then, otherwise, ty);
        }
        let condition = self.convert(condition, Ty::BOOL);
        if ty.is(Ty::VOID) {
            let kind = ExprKind::Conditional(condition, self.effects_of(then), self.effects_of(otherwise));
            return Value::tree(ty, self.b.push(kind, TypeId::VOID, ExprFlags::EFFECT), self.b.span);
        }
        let result = match self.b.as_integer(condition).map(|truth| if truth != 0 { then } else { otherwise }) {
            Some(chosen) if chosen.ty.is(ty) => return chosen.writable(false),
            Some(chosen) => self.convert(chosen, ty),
            None if ty.is(Ty::scalar(Base::LiteralFloat)) && !self.b.is_error(condition) => {
                return self.proxy(ty, Proxy::Choice(Choice { condition, then, otherwise }), self.b.span);
            }
            None => self.choose(Choice { condition, then, otherwise }, ty),
        };
        self.computed(ty, result)
    }

    pub(crate) fn choose(&mut self, Choice { condition, then, otherwise }: Choice, ty: Ty) -> ExprId {
        let (then, otherwise) = (self.convert(then, ty), self.convert(otherwise, ty));
        self.b.conditional(condition, then, otherwise)
    }

    /// The type of a choice between two values.
    pub(crate) fn common_type(&mut self, a: Value, b: Value) -> Ty {
        match (self.arithmetic(a.ty), self.arithmetic(b.ty)) {
            _ if a.ty.is_error() || b.ty.is_error() => return Ty::ERROR,
            _ if a.ty.is(b.ty) && a.ty.numeric().is_none() && !a.ty.is(Ty::STRING) => return a.ty,
            (Some(x), Some(y)) => {
                if let Some(shape) = common_shape(widened(a, x, y), widened(b, y, x)) {
                    return shape.ty();
                }
            }
            _ if a.ty.is(Ty::STRING) => {}
            _ if self.conversion_cost(b, a.ty).is_some() => return a.ty,
            _ if self.conversion_cost(a, b.ty).is_some() => return b.ty,
            _ => {}
        }
        self.wrong_type(
            self.b.span,
            format!("cannot choose between `{}` and `{}`", self.describe(a.ty), self.describe(b.ty)),
        )
    }

    /// Evaluates all three, and chooses each component of two values whose common type is `ty`.
    pub(crate) fn select(&mut self, condition: Value, then: Value, otherwise: Value, ty: Ty) -> Value {
        let shapes = self.arithmetic(condition.ty).zip(ty.numeric());
        let Some(shape) =
            shapes.and_then(|(mask, values)| Some(Numeric { base: values.base, ..common_shape(values, mask)? }))
        else {
            let mark = self.b.begin();
            let [condition, then, otherwise]: [ExprId; 3] =
                [(condition, Ty::BOOL), (then, ty), (otherwise, ty)].map(|(value, ty)| self.operand(value, ty));
            let chosen = self.b.conditional(condition, then, otherwise);
            let chosen = self.b.finish(mark, chosen);
            return self.computed(ty, chosen);
        };
        let ty = shape.ty();
        let operands =
            [self.convert(condition, shape.of(Base::Bool)), self.convert(then, ty), self.convert(otherwise, ty)];
        let result = self.by_rows(ty, &operands, &mut |checker, rows| checker.b.select(rows[0], rows[1], rows[2]));
        self.computed(ty, result)
    }

    /// `value` converted as the next step of the open sequence, to be used any number of times.
    pub(crate) fn operand(&mut self, value: Value, ty: Ty) -> ExprId {
        let converted = self.convert(value, ty);
        self.b.share(converted)
    }
}
