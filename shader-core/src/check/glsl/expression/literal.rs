//! Numbers and strings.

use crate::check::glsl::Checker;
use crate::dialect::Feature;
use crate::fold;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::{Number, NumberValue, unescape};
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::{Scalar, Type};

impl Checker<'_> {
    pub(super) fn number(&mut self, text: Symbol, span: Span) -> ExprId {
        let slot = text.index() % self.recent_literals.len();
        if self.recent_literals[slot].0.index() == text.index() {
            return self.b.constant(self.recent_literals[slot].1);
        }
        let number = Number::parse(self.text(text));
        let written = match number {
            Ok(Number { value: NumberValue::Float(value), suffix: [] }) if value as f32 as f64 != value => Some(value),
            _ => None,
        };
        let (scalar, feature, bits) = match number.and_then(typed) {
            Ok(typed) => typed,
            Err(problem) => return self.fail(span, format!("`{}` is not a valid number: {problem}", self.text(text))),
        };
        if !self.has(feature) {
            self.report_not_enabled(feature, span, &format!("the suffix of `{}`", self.text(text)));
        }
        let constant = self.b.module.constants.scalar(scalar, bits);
        let literal = self.b.constant(constant);
        if let Some(written) = written {
            self.current.rounded_literals.push((literal, written));
        } else if let Feature::Always = feature {
            self.recent_literals[slot] = (text, constant);
        }
        literal
    }

    /// The value that was written for `expr`, if it is a float literal without a suffix that lost digits.
    ///
    /// Constants may be evaluated more precisely than their type, and shaders written for glslc count on that for
    /// their `double`s.
    pub(super) fn unrounded(&self, expr: ExprId) -> Option<f64> {
        let literals = &self.current.rounded_literals;
        let position = literals.binary_search_by_key(&expr.index(), |literal| literal.0.index()).ok()?;
        Some(literals[position].1)
    }

    pub(super) fn string(&mut self, text: Symbol, span: Span) -> ExprId {
        if !self.has(Feature::SpirvIntrinsics) && !self.require(Feature::DebugPrintf, span, "a string") {
            return self.b.error();
        }
        match unescape(self.text(text)) {
            Ok(text) => {
                let (text, ty) = (self.session.names.intern(&text), self.b.module.types.intern(Type::String));
                self.b.push(ExprKind::String(text), ty, ExprFlags::NONE)
            }
            Err(problem) => self.fail(span, problem),
        }
    }
}

/// The type that a number has by its suffix, the feature that brings that suffix, and its bits.
fn typed(number: Number) -> Result<(Scalar, Feature, u64), &'static str> {
    match number.value {
        NumberValue::Float(value) => {
            let (scalar, feature) = match number.suffix {
                b"" | b"f" | b"F" => (Scalar::F32, Feature::Always),
                [b'l' | b'L', b'f' | b'F'] => (Scalar::F64, Feature::Double),
                [b'h' | b'H', b'f' | b'F'] => (Scalar::F16, Feature::Float16),
                _ => return Err("its suffix is unknown"),
            };
            Ok((scalar, feature, fold::float_bits(scalar, value)))
        }
        NumberValue::Integer { value, .. } => {
            let (scalar, feature) = match number.suffix {
                [] => (Scalar::I32, Feature::Always),
                [b'u' | b'U'] => (Scalar::U32, Feature::Always),
                [b'l' | b'L'] => (Scalar::I64, Feature::Int64),
                [b'u' | b'U', b'l' | b'L'] => (Scalar::U64, Feature::Int64),
                [b's' | b'S'] => (Scalar::I16, Feature::Int16),
                [b'u' | b'U', b's' | b'S'] => (Scalar::U16, Feature::Int16),
                [.., b'f' | b'F'] => return Err("a float needs a point or an exponent"),
                _ => return Err("its suffix is unknown"),
            };
            if value > u64::MAX >> (64 - scalar.bits()) {
                return Err("it has more bits than its type");
            }
            Ok((scalar, feature, value))
        }
    }
}
