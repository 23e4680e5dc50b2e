//! Expressions.

mod access;
mod assign;
mod call;
mod convert;
mod flatten;
mod literal;
mod operator;
mod overload;

pub(super) use call::Call;
pub(super) use operator::common_shape;

use super::Checker;
use super::intrinsics::Intrinsic;
use super::names::{Entity, Wanted};
use super::ty::Ty;
use super::value::{Form, Proxy, Value};
use crate::source::Span;
use crate::syntax::hlsl::OwnExpr;
use crate::syntax::{Expr, ExprId, ExprKind, Name};

impl<'a> Checker<'a> {
    pub(crate) fn expression(&mut self, id: ExprId) -> Value {
        let Expr { kind, span, .. } = self.ast.exprs[id];
        if !self.has_room(1, span) || !self.b.admits(span) {
            return Value::error(span);
        }
        let outer = std::mem::replace(&mut self.b.span, span);
        self.depth += 1;
        let mut value = self.expression_of_kind(kind, span);
        self.depth -= 1;
        (self.b.span, value.span) = (outer, span);
        value
    }

    fn expression_of_kind(&mut self, kind: ExprKind, span: Span) -> Value {
        match kind {
            ExprKind::Error => Value::error(span),
            ExprKind::Name(symbol) => self.name_value(Name { symbol, span }),
            ExprKind::Number(text) => self.number(text, span),
            ExprKind::String(text) => self.string(text, span),
            ExprKind::Bool(value) => Value::tree(Ty::BOOL, self.b.bool(value), span),
            ExprKind::Unary(op, operand) => self.unary(op, operand),
            ExprKind::Binary(op, left, right) => self.binary_expression(op, left, right),
            ExprKind::Step { op, prefix, operand } => self.step(op, prefix, operand, false),
            ExprKind::Assign(op, left, right) => self.assignment(op, left, right, false),
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(condition, then, otherwise),
            ExprKind::Comma(first, second) => self.comma(first, second),
            ExprKind::Index(base, index) => self.subscript(base, index),
            ExprKind::Member(base, name) => {
                let base = self.expression(base);
                self.member_value(base, name)
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments),
            ExprKind::Braces(_) => self.wrong(span, "a list in braces can only initialize a variable"),
            ExprKind::Own(own) => self.own_expression(&self.shader.expressions[own], span),
        }
    }

    fn own_expression(&mut self, own: &'a OwnExpr, span: Span) -> Value {
        match own {
            OwnExpr::Path(path) => {
                let entity = self.resolve_path(path, Wanted::Anything);
                self.entity_value(entity, Name { span, ..path.last.name })
            }
            OwnExpr::Type(..) => self.wrong(span, "expected a value, found a type"),
            OwnExpr::Cast(spec, dimensions, operand) => {
                let ty = self.resolve_type(spec).0;
                let (ty, operand) = (self.with_dimensions(ty, dimensions, span), self.expression(*operand));
                self.cast(operand, ty)
            }
            OwnExpr::SizeOf(operand) => self.size_of(*operand, span),
            OwnExpr::Member(base, path) => {
                let base = self.expression(*base);
                let entity = self.qualified_member(base, path);
                self.member_entity_value(base, entity, path.last.name)
            }
            OwnExpr::Character(text) => self.character(*text, span),
            OwnExpr::This => {
                self.this(span).unwrap_or_else(|| self.wrong(span, "only a method that is not `static` has `this`"))
            }
        }
    }

    fn name_value(&mut self, name: Name) -> Value {
        let entity = self.resolve_name(name, Wanted::Anything);
        self.entity_value(entity, name)
    }

    pub(crate) fn this(&mut self, span: Span) -> Option<Value> {
        let this = self.frame.this.filter(|_| self.context.sees_locals)?;
        Some(self.variable_value(this, span))
    }

    pub(crate) fn entity_value(&mut self, entity: Entity, name: Name) -> Value {
        let span = name.span;
        let what = match entity {
            Entity::Variable(id) => return self.variable_value(id, span),
            Entity::Error => return Value::error(span),
            Entity::Field(..) => match self.this(span) {
                Some(this) => return self.member_entity_value(this, entity, name),
                None => "a member that needs an object",
            },
            Entity::Intrinsic(&Intrinsic::Constant(value)) => return Value::tree(Ty::UINT, self.b.u32(value), span),
            Entity::Intrinsic(&Intrinsic::Heap { of_samplers }) => {
                return self.proxy(Ty::INCOMPLETE, Proxy::Heap { of_samplers, index: None }, span);
            }
            Entity::Functions(_) | Entity::Intrinsic(_) => "a function",
            Entity::Type(..) | Entity::BuiltInType(_) => "a type",
            Entity::Generic(_) => "a template",
            Entity::Namespace(_) => "a namespace",
        };
        self.wrong(span, format!("expected a value, but `{}` is {what}", self.text(name.symbol)))
    }

    fn comma(&mut self, first: ExprId, second: ExprId) -> Value {
        let (first, second) = (self.expression(first), self.expression(second));
        self.after(first, second)
    }

    /// `value`, once `first` has been evaluated for its effects.
    pub(crate) fn after(&mut self, first: Value, value: Value) -> Value {
        if !self.has_effect(first) {
            return value;
        }
        let (mark, effects) = (self.b.begin(), self.effects_of(first));
        self.b.step(effects);
        let result = self.read(value);
        let sequence = self.b.finish(mark, result);
        self.computed(value.concrete_type(), sequence)
    }

    fn size_of(&mut self, operand: ExprId, span: Span) -> Value {
        let ty = self.unevaluated_type(operand);
        match self.packed_extent(ty) {
            Some((size, _)) => Value::tree(Ty::UINT, self.b.u32(size), span),
            None if ty.is_error() => Value::error(span),
            None => self.wrong(span, format!("the type `{}` has no size", self.describe(ty))),
        }
    }

    /// The value of an expression that must be a constant integer, and is called `what` in the error if it is not.
    pub(crate) fn constant_integer(&mut self, expr: ExprId, what: &str) -> Option<i128> {
        self.aside(|checker| {
            let outer = std::mem::replace(&mut checker.needs_constant, true);
            let value = checker.expression(expr);
            checker.needs_constant = outer;
            checker.expect_integer(value, what)
        })
    }

    pub(crate) fn expect_integer(&mut self, value: Value, what: &str) -> Option<i128> {
        if let Form::Int(value) = value.form {
            return Some(value.into());
        }
        let read = self.read(value);
        let integer = self.b.as_integer(read);
        if integer.is_none() && !self.b.is_error(read) {
            let is_specialized = self.b.as_constant(read).is_some_and(|id| self.b.module.constants[id].specialized);
            let report = self.error(value.span, format!("{what} must be a constant integer"));
            if is_specialized {
                report.note("in HLSL, a specialization constant is not one");
            }
        }
        integer
    }
}
