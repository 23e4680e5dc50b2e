//! Initializer lists, constructors and flat casts, which all take values apart into scalars and fill a type with them.

use crate::check::hlsl::Checker;
use crate::check::hlsl::part::Step;
use crate::check::hlsl::ty::{Kind, Ty};
use crate::check::hlsl::value::{Form, Value};
use crate::source::Span;
use crate::syntax::hlsl::{Class, Numeric};
use crate::syntax::{self, ExprKind};
use crate::tree::ExprId;
use crate::types::{ConstantKind, Length};

/// What a type is filled from.
enum Source {
    /// The next is the last. A value is taken apart only when it does not fit whole.
    Values(Vec<Value>),
    Repeated(Value),
}

impl Checker<'_> {
    /// How many members an array or a struct has in the tree, unless that exceeds what the shader may spell out.
    pub(crate) fn part_count(&mut self, ty: Ty, span: Span) -> Option<u32> {
        let count = match self.kind(ty) {
            Kind::Array(_, Length::Fixed(count)) => count,
            Kind::Record(id) => self.types.records[id].members.len() as u32,
            _ => 0,
        };
        self.spend(count.into(), span).then_some(count)
    }

    pub(crate) fn part_type(&self, ty: Ty, position: u32) -> Ty {
        match self.kind(ty) {
            Kind::Array(element, _) => element,
            Kind::Record(id) => self.types.records[id].members[position as usize],
            _ => Ty::ERROR,
        }
    }

    /// The value that an initializer gives a variable of type `ty`. It sizes an array that has no size.
    pub(crate) fn initial_value(&mut self, ty: Ty, initializer: syntax::ExprId) -> Value {
        let span = self.ast.exprs[initializer].span;
        self.b.span = span;
        if let ExprKind::Braces(_) = self.ast.exprs[initializer].kind {
            let mut values = Vec::new();
            self.list_items(initializer, &mut values);
            return self.assemble(ty, values);
        }
        let value = self.expression(initializer);
        let is_open = matches!((self.kind(ty), self.kind(value.ty)), (Kind::Array(_, Length::Open), Kind::Array(..)));
        if is_open {
            return self.assemble(ty, vec![value]);
        }
        let converted = self.convert(value, ty);
        Value { origin: value.origin.filter(|_| value.ty.is(ty)), ..self.computed(ty, converted) }
    }

    fn list_items(&mut self, item: syntax::ExprId, values: &mut Vec<Value>) {
        match self.ast.exprs[item].kind {
            ExprKind::Braces(items) => self.ast.arguments[items].iter().for_each(|&item| self.list_items(item, values)),
            _ => values.push(self.expression(item)),
        }
    }

    /// `T(a, b)`.
    pub(super) fn construct(&mut self, ty: Ty, arguments: Vec<Value>) -> Value {
        let span = self.b.span;
        match arguments[..] {
            _ if ty.is_error() => Value::error(span),
            [only] => self.cast(only, ty),
            [] if self.object(ty).is_some_and(|object| object.class == Class::RayQuery) => {
                let lowered = self.lower(ty);
                Value::tree(ty, self.b.temporary(lowered), span).writable(true)
            }
            [] => self.cast(Value::int(0, span), ty),
            _ => self.assemble(ty, arguments),
        }
    }

    /// A value of type `ty` from exactly as many scalars as it has.
    pub(crate) fn assemble(&mut self, mut ty: Ty, mut values: Vec<Value>) -> Value {
        let (span, mut found, mut has_effects) = (self.b.span, 0u64, false);
        for &value in &values {
            if value.ty.is_error() {
                return Value::error(span);
            }
            found = found.saturating_add(self.contents(value.ty).leaves);
            has_effects |= self.has_effect(value);
        }
        if let Kind::Array(element, Length::Open) = self.kind(ty) {
            let count = found.div_ceil(self.contents(element).leaves.max(1)).clamp(1, i32::MAX as u64);
            ty = self.array_type(element, Length::Fixed(count as u32));
        }
        if !self.expect_storable(ty, span) {
            return Value::error(span);
        }
        let expected = self.contents(ty).leaves;
        if found != expected {
            return self.wrong(span, format!("a `{}` is made of {expected} values, found {found}", self.describe(ty)));
        }
        let mark = self.b.begin();
        if has_effects {
            values = values.into_iter().map(|value| self.snapshot(value)).collect();
        }
        values.reverse();
        let whole = self.fill(&mut Source::Values(values), ty);
        let whole = self.b.finish(mark, whole);
        self.computed(ty, whole)
    }

    /// Whether a cast can fill `to` from the first scalars of `from`, or with copies of its only one.
    pub(super) fn can_cast_flat(&self, from: Ty, to: Ty) -> bool {
        let is_flat = |ty: Ty| {
            self.arithmetic(ty).is_some() || matches!(self.kind(ty), Kind::Record(_) | Kind::Array(_, Length::Fixed(_)))
        };
        let is_scalar = self.arithmetic(from).is_some_and(|numeric| numeric.count() == 1);
        is_flat(from)
            && is_flat(to)
            && !self.contents(to).has_state
            && (is_scalar || self.contents(from).leaves >= self.contents(to).leaves)
    }

    pub(crate) fn cast_flat(&mut self, value: Value, to: Ty) -> ExprId {
        if self.is_zero(value) {
            let ty = self.lower(to);
            return self.b.zero(ty);
        }
        let mark = self.b.begin();
        let mut source = match self.arithmetic(value.ty) {
            Some(numeric) if numeric.count() == 1 => Source::Repeated(self.snapshot(value)),
            _ => Source::Values(vec![self.pin(value)]),
        };
        let whole = self.fill(&mut source, to);
        self.b.finish(mark, whole)
    }

    fn is_zero(&self, value: Value) -> bool {
        match value.form {
            Form::Int(value) => value == 0,
            Form::Float(value) => value.to_bits() == 0,
            Form::Tree(expr) => self
                .b
                .as_constant(expr)
                .is_some_and(|id| matches!(self.b.module.constants[id].kind, ConstantKind::Scalar(0))),
            _ => false,
        }
    }

    fn fill(&mut self, source: &mut Source, ty: Ty) -> ExprId {
        let is_composite = matches!(self.kind(ty), Kind::Array(..) | Kind::Record(_));
        let values = match source {
            Source::Repeated(value) if !is_composite => {
                let part = self.cast(*value, ty);
                return self.read(part);
            }
            Source::Repeated(_) => return self.fill_parts(source, ty),
            Source::Values(values) => values,
        };
        if let Some(whole) = values.pop_if(|next| next.ty.is(ty)) {
            return self.convert(whole, ty);
        }
        match self.arithmetic(ty) {
            Some(shape) if shape.is_grid() => {
                let rows: Vec<ExprId> = (0..shape.rows).map(|_| self.fill_line(values, shape, shape.columns)).collect();
                let ty = self.lower(ty);
                self.b.construct(ty, &rows)
            }
            Some(shape) => self.fill_line(values, shape, shape.count()),
            None if is_composite => self.fill_parts(source, ty),
            None => match self.next_fitting(values, 1) {
                Some(object) => self.convert(object, ty),
                None => self.b.error(),
            },
        }
    }

    /// A vector or a scalar, with `count` components of the type that those of `shape` have.
    fn fill_line(&mut self, values: &mut Vec<Value>, shape: Numeric, count: u8) -> ExprId {
        let (mut pieces, mut missing) = (Vec::with_capacity(4), count);
        while missing > 0 {
            let Some(piece) = self.next_fitting(values, missing) else { return self.b.error() };
            let size = piece.ty.numeric().map_or(1, Numeric::count);
            let ty = Ty::sized(shape.base, size);
            pieces.push(match (self.arithmetic(piece.ty), ty.numeric()) {
                (Some(from), Some(to)) => self.convert_numeric(piece, from, to),
                _ => self.convert(piece, ty),
            });
            missing -= size;
        }
        self.b.construct(shape.line(), &pieces)
    }

    /// The next object, scalar, or vector of at most `room` components.
    fn next_fitting(&mut self, values: &mut Vec<Value>, room: u8) -> Option<Value> {
        loop {
            let next = values.pop()?;
            let fits = match next.ty.numeric() {
                Some(numeric) => !numeric.is_grid() && numeric.count() <= room,
                None => !matches!(self.kind(next.ty), Kind::Array(..) | Kind::Record(_)),
            };
            if fits {
                return Some(next);
            }
            let first = values.len();
            self.take_apart(next, values)?;
            values[first..].reverse();
        }
    }

    fn take_apart(&mut self, whole: Value, parts: &mut Vec<Value>) -> Option<()> {
        if let Some(shape) = whole.ty.numeric() {
            let whole = self.snapshot(whole);
            let (count, size) = if shape.is_grid() { (shape.rows, shape.columns) } else { (shape.count(), 1) };
            parts.extend((0..count).map(|at| self.project(whole, Step::Part(at.into()), Ty::sized(shape.base, size))));
            return Some(());
        }
        let (whole, count) = (self.pin(whole).writable(false), self.part_count(whole.ty, whole.span)?);
        match self.kind(whole.ty) {
            Kind::Record(id) => {
                parts.extend(self.base_of(whole.ty).map(|base| self.part_value(whole, 0, base)));
                for index in 0..self.types.records[id].fields.len() {
                    parts.push(self.field_value(whole, self.types.records[id].fields[index]));
                }
            }
            _ => parts.extend((0..count).map(|at| self.index(whole, Value::int(at.into(), whole.span), whole.span))),
        }
        Some(())
    }

    fn fill_parts(&mut self, source: &mut Source, ty: Ty) -> ExprId {
        let Some(count) = self.part_count(ty, self.b.span) else { return self.b.error() };
        let mut parts = Vec::new();
        if let Kind::Record(id) = self.kind(ty) {
            parts.extend(self.base_of(ty).map(|base| self.fill(source, base)));
            for index in 0..self.types.records[id].fields.len() {
                let field = self.types.records[id].fields[index];
                let part =
                    self.fill(source, if field.bits.is_some() { field.ty } else { self.part_type(ty, field.position) });
                let word = match field.bits {
                    Some(bits) if bits.offset != 0 => parts.pop(),
                    Some(bits) => Some(self.b.scalar(bits.scalar, 0)),
                    None => None,
                };
                parts.push(word.zip(field.bits).map_or(part, |(word, bits)| self.insert_bits(word, part, bits)));
            }
        } else {
            parts.extend((0..count).map(|position| self.fill(source, self.part_type(ty, position))));
        }
        let ty = self.lower(ty);
        if parts.is_empty() { self.b.zero(ty) } else { self.b.construct(ty, &parts) }
    }
}
