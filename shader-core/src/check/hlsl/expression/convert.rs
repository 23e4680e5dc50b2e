//! Conversions: which are implicit, what they cost in overload resolution, and casts.

use spirv::Op;

use crate::check::hlsl::Checker;
use crate::check::hlsl::declare::CallableId;
use crate::check::hlsl::part::Step;
use crate::check::hlsl::ty::{Kind, Object, Ty};
use crate::check::hlsl::value::{Form, Proxy, Value};
use crate::syntax::hlsl::{Base, Class, Numeric, Operator, Rank};
use crate::tree::{ExprId, Swizzle};
use crate::types::{Length, Scalar, TypeId};

// The ranks of conversions, as HLSL orders them. The costs of a call's arguments are added, so they lie far apart.
const RESPELLING: u64 = 1;
const SPLAT: u64 = 1 << 10;
const PROMOTION: u64 = 1 << 20;
const NARROWING: u64 = 1 << 30;
const CONVERSION: u64 = 1 << 40;
const TRUNCATION: u64 = 1 << 50;

fn base_cost(from: Base, to: Base) -> u64 {
    let is_usual = u64::from(!matches!(to, Base::Int | Base::Float));
    let is_widening = to as u8 > from as u8;
    match from {
        _ if from.is(to) => 0,
        Base::LiteralInt if to.is_integer() => is_usual * RESPELLING + u64::from(to.scalar().size() != 4),
        Base::LiteralFloat if to.is_float() => is_usual * RESPELLING,
        _ if from.is_float() != to.is_float() || to.is(Base::Bool) => {
            CONVERSION + is_usual + u64::from(to.is(Base::Bool))
        }
        Base::Bool => PROMOTION + is_usual,
        _ if is_widening && from.scalar().is_signed() == to.scalar().is_signed() => {
            PROMOTION + (to as u64 - from as u64)
        }
        _ => NARROWING + u64::from((from as u8).abs_diff(to as u8)),
    }
}

fn shape_cost(from: Numeric, to: Numeric) -> Option<u64> {
    let is_line = |numeric: Numeric| !numeric.is_grid();
    match (from.count(), to.count()) {
        _ if from.rank == to.rank && (from.rows, from.columns) == (to.rows, to.columns) => Some(0),
        (1, 1) => Some(RESPELLING),
        (1, _) => Some(SPLAT),
        (_, 1) => Some(TRUNCATION + u64::from(from.count())),
        (have, need) if from.is_matrix() && to.is_matrix() => {
            (to.rows <= from.rows && to.columns <= from.columns).then(|| TRUNCATION + u64::from(have - need))
        }
        (have, need) if have == need => Some(SPLAT),
        (have, need) => (have > need && is_line(from) && is_line(to)).then(|| TRUNCATION + u64::from(have - need)),
    }
}

impl Checker<'_> {
    /// A `ConstantBuffer<T>` or `TextureBuffer<T>` as the `T` in it.
    #[inline]
    pub(crate) fn contents_of(&self, value: Value) -> Value {
        match self.object(value.ty) {
            Some(Object { class: Class::ConstantBuffer | Class::TextureBuffer, element, .. }) => {
                Value { ty: element, is_writable: false, ..value }
            }
            _ => value,
        }
    }

    /// What converting `value` costs, if that is implicit. It is zero for its own type.
    pub(crate) fn conversion_cost(&mut self, value: Value, to: Ty) -> Option<u64> {
        if let Some(Proxy::Heap { of_samplers, index: Some(_) }) = self.as_proxy(value) {
            let object = self.object(to).filter(|object| object.is_resource())?;
            return (matches!(object.class, Class::Sampler | Class::ComparisonSampler) == of_samplers).then_some(0);
        }
        self.type_cost(value.ty, to).or_else(|| self.conversion_operator(value.ty, to).map(|_| CONVERSION))
    }

    pub(super) fn type_cost(&self, from: Ty, to: Ty) -> Option<u64> {
        if from.is(to) || from.is_error() || to.is_error() {
            return Some(0);
        }
        if let (Some(have), Some(need)) = (self.arithmetic(from), to.numeric()) {
            let from_enum = if from.numeric().is_none() { PROMOTION } else { 0 };
            return Some(shape_cost(have, need)? + base_cost(have.base, need.base) + from_enum);
        }
        match (self.kind(from), self.kind(to)) {
            (Kind::Record(_), Kind::Record(_)) => match self.distance_to_base(from, to) {
                Some(distance) => Some(PROMOTION + u64::from(distance)),
                // Before HLSL 2021, structs that are laid out alike convert to each other.
                None => (self.version < 2021 && self.record(from)?.members == self.record(to)?.members)
                    .then_some(CONVERSION),
            },
            (Kind::Array(have, _), Kind::Array(need, Length::Open)) => {
                self.type_cost(have, need).filter(|&cost| cost <= RESPELLING)
            }
            (Kind::Array(have, count), Kind::Array(need, same)) if count == same => {
                self.type_cost(have, need).filter(|_| self.contents(have).leaves == self.contents(need).leaves)
            }
            (Kind::Object(have), Kind::Object(need))
                if Object { format: need.format, ..have } == need && have.texel() == need.texel() =>
            {
                Some(RESPELLING)
            }
            (
                Kind::Object(Object { class: Class::ConstantBuffer | Class::TextureBuffer, element, .. }),
                Kind::Record(_),
            ) => Some(self.type_cost(element, to)? + RESPELLING),
            (
                Kind::Object(Object { class: Class::InputPatch | Class::OutputPatch, element, number, .. }),
                Kind::Array(need, length),
            ) => (element == need && length == Length::Fixed(number)).then_some(SPLAT),
            (Kind::Object(Object { class: Class::BufferPointer, .. }), _) if to.is(Ty::BOOL) => Some(CONVERSION),
            _ => None,
        }
    }

    /// `value` converted implicitly, or an error.
    #[inline]
    pub(crate) fn convert(&mut self, value: Value, to: Ty) -> ExprId {
        if value.ty.is(to) && matches!(value.form, Form::Tree(_)) && to.numeric().is_some() {
            return self.read(value);
        }
        self.convert_implicitly(value, to)
    }

    fn convert_implicitly(&mut self, value: Value, to: Ty) -> ExprId {
        if value.ty.is_error() || to.is_error() {
            return self.b.error();
        }
        let Some(cost) = self.conversion_cost(value, to) else { return self.mismatch(value, to) };
        if cost >= TRUNCATION {
            let message = format!("this `{}` is cut down to a `{}`", self.describe(value.ty), self.describe(to));
            self.warning(value.span, message).help("write a swizzle or a cast if that is meant");
        }
        // A mask such as `~0x80000000` is negative and one bit wider, and loses nothing.
        if let (Form::Int(number), Some(shape)) = (value.form, to.numeric())
            && shape.base.is_integer()
            && !shape.base.is_literal()
            && !matches!(i128::from(number) >> shape.base.scalar().bits(), 0 | -1)
        {
            let message = format!("{number} does not fit in a `{}`", self.describe(Ty::scalar(shape.base)));
            self.warning(value.span, message).help("a literal takes the type that it meets, unless it has a suffix");
        }
        self.convert_allowed(value, to)
    }

    #[cold]
    fn mismatch(&mut self, value: Value, to: Ty) -> ExprId {
        if value.ty.is(Ty::INCOMPLETE) && self.object(to).is_none() {
            return self.read(value);
        }
        let found = match self.as_proxy(value) {
            Some(Proxy::Heap { of_samplers: true, .. }) => "a part of the heap of samplers".to_owned(),
            Some(Proxy::Heap { .. }) => "a part of the heap of resources".to_owned(),
            _ => format!("`{}`", self.describe(value.ty)),
        };
        let can_cast = self.can_cast_flat(value.ty, to);
        let report = self.error(value.span, format!("expected `{}`, found {found}", self.describe(to)));
        if can_cast {
            report.help("a cast converts it");
        }
        self.b.error()
    }

    /// A conversion that has a [cost](Self::conversion_cost).
    pub(super) fn convert_allowed(&mut self, value: Value, to: Ty) -> ExprId {
        if let (Some(have), Some(need)) = (self.arithmetic(value.ty), self.arithmetic(to)) {
            return self.convert_numeric(value, have, need);
        }
        if let (Some(Proxy::Heap { index: Some(index), .. }), Some(object)) = (self.as_proxy(value), self.object(to)) {
            let element = self.heap_element(to, object, index, value.span);
            return self.read(element);
        }
        if self.contents(to).has_state {
            return self.wrong_expr(value.span, format!("a `{}` cannot be copied", self.describe(to)));
        }
        if !value.ty.is(to) && !self.expect_sized(to, value.span) {
            return self.b.error();
        }
        let value = if self.record(to).is_some() { self.contents_of(value) } else { value };
        match self.kind(value.ty) {
            _ if value.ty.is(to) => self.read(value),
            Kind::Object(_) if to.is(Ty::BOOL) => {
                let address = self.address_of(value);
                self.b.convert(address, Scalar::Bool)
            }
            // A texture keeps its own format wherever it is held.
            Kind::Object(_) => self.read(value),
            Kind::Record(_) if self.distance_to_base(value.ty, to).is_some() => {
                let base = self.as_ancestor(value, to);
                self.read(base)
            }
            _ => match self.conversion_operator(value.ty, to) {
                Some(operator) => {
                    let converted = self.call_callable(operator, Some(value), &[]);
                    self.read(converted)
                }
                None => self.cast_flat(value, to),
            },
        }
    }

    fn conversion_operator(&mut self, from: Ty, to: Ty) -> Option<CallableId> {
        let operators = self.operators_of(from, Operator::Conversion)?;
        self.overloads[operators].iter().copied().find(|&operator| self.callable(operator).result == to)
    }

    /// The part of a struct that is its ancestor.
    pub(super) fn as_ancestor(&mut self, mut value: Value, ancestor: Ty) -> Value {
        while !value.ty.is(ancestor)
            && let Some(base) = self.base_of(value.ty)
        {
            value = self.part_value(value, 0, base);
        }
        value
    }

    /// A conversion between shapes that has a cost, without a warning.
    pub(crate) fn convert_numeric(&mut self, value: Value, from: Numeric, to: Numeric) -> ExprId {
        let scalar = to.base.scalar();
        let component = match value.form {
            Form::Int(value) if scalar.is_bool() => self.b.bool(value != 0),
            Form::Float(value) if scalar.is_bool() => self.b.bool(value != 0.0),
            Form::Int(value) if scalar.is_float() => self.b.number(TypeId::scalar(scalar), value as f64),
            Form::Int(value) => self.b.scalar(scalar, value as u64),
            Form::Float(value) if scalar == Scalar::U64 => self.b.scalar(scalar, value as u64),
            Form::Float(value) => self.b.number(TypeId::scalar(scalar), value),
            _ if from.count() == 1 => {
                let read = match self.as_proxy(value) {
                    Some(Proxy::Choice(choice)) if scalar == Scalar::F64 => self.choose(choice, Ty::scalar(to.base)),
                    _ => self.read(value),
                };
                self.b.convert(read, scalar)
            }
            _ => {
                let read = self.read(value);
                let reshaped = self.reshape(read, from, Numeric { base: from.base, ..to });
                if from.base.scalar() == scalar {
                    return reshaped;
                }
                return self.by_rows(to.ty(), &[reshaped], &mut |checker, row| checker.b.convert(row[0], scalar));
            }
        };
        if !to.is_grid() {
            return self.b.splat(component, to.line());
        }
        let (mark, row) = (self.b.begin(), self.b.splat(component, to.line()));
        let (row, ty) = (self.b.share(row), self.lower(to.ty()));
        let matrix = self.b.construct(ty, &[row; 4][..to.rows as usize]);
        self.b.finish(mark, matrix)
    }

    /// The upper left part of a vector or matrix, or all of its components in another shape.
    fn reshape(&mut self, value: ExprId, from: Numeric, to: Numeric) -> ExprId {
        if !from.is_grid() && !to.is_grid() {
            return self.b.components(value, 0, to.count());
        } else if (from.rows, from.columns) == (to.rows, to.columns) {
            return value;
        }
        let mark = self.b.begin();
        let result = if from.is_grid() && to.is_grid() {
            let (value, ty, mut rows) = (self.b.share(value), self.lower(to.ty()), Vec::new());
            for position in 0..to.rows {
                let row = self.b.part(value, position.into());
                rows.push(self.b.components(row, 0, to.columns));
            }
            self.b.construct(ty, &rows)
        } else {
            let mut scalars = self.scalars_of(value);
            if from.count() != to.count() {
                let rows = scalars.chunks(from.columns.into()).take(to.rows.into());
                scalars = rows.flat_map(|row| &row[..to.columns.into()]).copied().collect();
            }
            self.compose(to, &scalars)
        };
        self.b.finish(mark, result)
    }

    /// The components of a number, vector or matrix, row by row, for the open sequence.
    pub(crate) fn scalars_of(&mut self, value: ExprId) -> Vec<ExprId> {
        let (shared, mut scalars) = (self.b.share(value), Vec::new());
        self.b.flatten(shared, &mut scalars);
        scalars
    }

    /// The inverse of [`Self::scalars_of`].
    pub(crate) fn compose(&mut self, shape: Numeric, scalars: &[ExprId]) -> ExprId {
        if scalars.len() != shape.count().into() {
            return self.b.error();
        }
        if !shape.is_grid() {
            return self.b.construct(shape.line(), scalars);
        }
        let rows: Vec<ExprId> =
            scalars.chunks(shape.columns.into()).map(|row| self.b.construct(shape.line(), row)).collect();
        let ty = self.lower(shape.ty());
        self.b.construct(ty, &rows)
    }

    /// The value of type `ty` that `make` gives from scalars or vectors: the operands, or each of their rows.
    pub(crate) fn by_rows(
        &mut self,
        ty: Ty,
        operands: &[ExprId],
        make: &mut dyn FnMut(&mut Self, &[ExprId]) -> ExprId,
    ) -> ExprId {
        let Some(shape) = ty.numeric().filter(|shape| shape.is_grid()) else { return make(self, operands) };
        let (mark, mut rows) = (self.b.begin(), Vec::new());
        let operands: Vec<ExprId> = operands.iter().map(|&operand| self.b.share(operand)).collect();
        for position in 0..shape.rows {
            let parts: Vec<ExprId> = operands.iter().map(|&operand| self.b.part(operand, position.into())).collect();
            rows.push(make(self, &parts));
        }
        let ty = self.lower(ty);
        let matrix = self.b.construct(ty, &rows);
        self.b.finish(mark, matrix)
    }

    /// The address that a buffer pointer holds.
    pub(crate) fn address_of(&mut self, pointer: Value) -> ExprId {
        let pointer = self.read(pointer);
        self.b.op(Op::ConvertPtrToU, TypeId::U64, &[pointer])
    }

    pub(crate) fn cast(&mut self, value: Value, to: Ty) -> Value {
        if value.ty.is_error() || to.is_error() {
            return Value::error(value.span);
        }
        let is_pointer = |ty| self.object(ty).is_some_and(|object| object.class == Class::BufferPointer);
        let (from_pointer, to_pointer) = (is_pointer(value.ty), is_pointer(to));
        let shapes = self.arithmetic(value.ty).zip(self.arithmetic(to));
        let expr = match shapes.filter(|&(have, need)| shape_cost(have, need).is_some()) {
            // These name the same memory, so they can still be written.
            _ if value.ty.is(to) && !to.is(Ty::VOID) => return value,
            _ if self.distance_to_base(value.ty, to).is_some() => return self.as_ancestor(value, to),
            Some((have, need))
                if value.is_writable
                    && have.base == need.base
                    && have.rank == Rank::Vector
                    && !need.is_matrix()
                    && have.count() >= need.count() =>
            {
                return self.project(value, Step::Swizzle(Swizzle { len: need.count(), components: [0, 1, 2, 3] }), to);
            }
            Some((have, need)) => self.convert_numeric(value, have, need),
            None if to.is(Ty::VOID) => self.effects_of(value),
            None if !self.expect_storable(to, value.span) => self.b.error(),
            None if self.conversion_cost(value, to).is_some() => self.convert_allowed(value, to),
            None if from_pointer && to.is(Ty::UINT64) => self.address_of(value),
            None if to_pointer && !from_pointer => {
                let (address, ty) = (self.convert(value, Ty::UINT64), self.lower(to));
                self.b.op(Op::ConvertUToPtr, ty, &[address])
            }
            None if self.can_cast_flat(self.contents_of(value).ty, to) => self.cast_flat(self.contents_of(value), to),
            None if value.ty.is(Ty::INCOMPLETE) => self.mismatch(value, to),
            None => {
                let message = format!("cannot cast `{}` to `{}`", self.describe(value.ty), self.describe(to));
                self.wrong_expr(value.span, message)
            }
        };
        self.computed(to, expr)
    }
}
