//! Implicit conversions.

use crate::check::glsl::Checker;
use crate::dialect::Feature;
use crate::tree::ExprId;
use crate::types::{Image, Scalar, Type, TypeId};

/// What each kind of conversion costs when overloads are compared.
const PROMOTION: u32 = 1;
const CONVERSION: u32 = 2;
const INTEGER_TO_DOUBLE: u32 = 3;
/// GL_ARB_gpu_shader_int64 does not list `uint` to `int64_t`, so it never wins over a conversion that it lists.
const LAST_RESORT: u32 = 4;

impl Checker<'_> {
    /// The cost of converting implicitly, if that is allowed.
    pub(crate) fn scalar_cost(&self, from: Scalar, to: Scalar) -> Option<u32> {
        if from as u8 == to as u8 {
            return Some(0);
        }
        let is_allowed = self.has(Feature::ImplicitConversions) || self.has(Feature::ExplicitTypes);
        if !is_allowed || from.is_bool() || to.is_bool() || !self.has_arithmetic(from) || !self.has_arithmetic(to) {
            return None;
        }
        let widens = to.bits() > from.bits();
        match (from.is_float(), to) {
            (true, _) => (to.is_float() && widens).then_some(if from == Scalar::F32 || to == Scalar::F32 {
                PROMOTION
            } else {
                CONVERSION
            }),
            _ if to.is_storage_float() => None,
            (_, Scalar::F64) => Some(INTEGER_TO_DOUBLE),
            (_, Scalar::F16 | Scalar::F32) => (to.bits() >= from.bits()).then_some(CONVERSION),
            (_, Scalar::I64) if from == Scalar::U32 && !self.has(Feature::ExplicitTypes) => Some(LAST_RESORT),
            (_, Scalar::I32) if widens => Some(PROMOTION),
            (_, Scalar::U32) if from == Scalar::I32 => {
                (self.has(Feature::IntToUint) || self.has(Feature::ExplicitTypes)).then_some(CONVERSION)
            }
            _ => (widens || to.bits() == from.bits() && from.is_signed()).then_some(CONVERSION),
        }
    }

    /// The cost of passing a `from` where a `to` is expected, if that is allowed.
    #[inline]
    pub(crate) fn conversion_cost(&self, from: TypeId, to: TypeId) -> Option<u32> {
        if from.index() == to.index() {
            return Some(0);
        }
        match (from.shape(), to.shape()) {
            (Some(a), Some(b)) if a.columns == b.columns && a.rows == b.rows => self.scalar_cost(a.scalar, b.scalar),
            (None, None) => self.differ_only_in_format(from, to).then_some(0),
            _ => None,
        }
    }

    /// The format belongs to an image's variable, and not to its type in the language.
    fn differ_only_in_format(&self, a: TypeId, b: TypeId) -> bool {
        match (self.b.module.types.get(a), self.b.module.types.get(b)) {
            (Type::Image(a), Type::Image(b)) => a == Image { format: a.format, ..b },
            (Type::Array { element: a, length, .. }, Type::Array { element: b, length: other, .. }) => {
                length == other && self.differ_only_in_format(a, b)
            }
            _ => false,
        }
    }

    /// `value` as a `ty`, or an error if only a constructor could make it one.
    #[inline]
    pub(crate) fn coerce(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        if self.b.ty(value).index() == ty.index() { value } else { self.coerce_other(value, ty) }
    }

    fn coerce_other(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        let (found, span) = (self.b.ty(value), self.span_of(value));
        if found == TypeId::ERROR || ty == TypeId::ERROR {
            return self.b.error();
        } else if self.conversion_cost(found, ty).is_some() {
            return ty.shape().map_or(value, |shape| self.converted(value, shape.scalar));
        }
        let (expected, found_name) = (self.type_name(ty), self.type_name(found));
        let report = self.error(span, format!("expected `{expected}`, found `{found_name}`"));
        match (found.shape(), ty.shape()) {
            (Some(from), Some(to)) if from.is_vector() && to.columns == 1 && to.rows < from.rows => {
                report.help(format!("choose the components, as in `.{}`", &"xyz"[..to.rows as usize]));
            }
            (Some(from), Some(to))
                if from.is_scalar() || from.is_matrix() == to.is_matrix() && from.rows >= to.rows =>
            {
                report.help(format!("convert it with `{expected}(…)`"));
            }
            _ if expected == found_name => _ = report.note("they are different types of the same name"),
            _ => {}
        }
        self.b.error()
    }

    /// Converts, and keeps the value's own span for later messages.
    pub(crate) fn converted(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        if matches!(self.b.shape(value), Some(shape) if shape.scalar as u8 == scalar as u8) {
            return value;
        }
        let span = self.span_of(value);
        let outer = std::mem::replace(&mut self.b.span, span);
        let exact = if matches!(scalar, Scalar::F64) { self.unrounded(value) } else { None };
        let converted = match exact {
            Some(exact) => self.b.scalar(Scalar::F64, exact.to_bits()),
            None => self.b.convert(value, scalar),
        };
        self.b.span = outer;
        converted
    }

    /// The type that the components of two operands both convert to.
    #[inline]
    pub(super) fn common_scalar(&self, a: Scalar, b: Scalar) -> Option<Scalar> {
        if self.scalar_cost(a, b).is_some() { Some(b) } else { self.scalar_cost(b, a).map(|_| a) }
    }

    /// Two values as one type, if one converts to the other's.
    pub(super) fn unify(&mut self, a: ExprId, b: ExprId) -> Option<(ExprId, ExprId)> {
        let (first, second) = (self.b.ty(a), self.b.ty(b));
        if self.conversion_cost(first, second).is_some() {
            Some((self.coerce(a, second), b))
        } else {
            self.conversion_cost(second, first).map(|_| (a, self.coerce(b, first)))
        }
    }
}
