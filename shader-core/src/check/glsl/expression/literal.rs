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
        let (scalar, feature, bits) = match Number::parse(self.text(text)).and_then(typed) {
            Ok(typed) => typed,
            Err(problem) => return self.fail(span, format!("`{}` is not a valid number: {problem}", self.text(text))),
        };
        if !self.has(feature) {
            self.report_not_enabled(feature, span, &format!("the suffix of `{}`", self.text(text)));
        }
        self.b.scalar(scalar, bits)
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
