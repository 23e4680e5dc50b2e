//! Literals, and arithmetic on those that have no type yet.

use crate::check::hlsl::Checker;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::{Form, Value};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::hlsl::{Base, Numeric, Rank};
use crate::syntax::{BinaryOp, Number, NumberValue, unescape};

impl Checker<'_> {
    pub(super) fn number(&mut self, symbol: Symbol, span: Span) -> Value {
        let text = self.text(symbol);
        let Number { value, suffix } = match Number::parse(text) {
            Ok(number) => number,
            Err(problem) => return self.wrong(span, format!("`{text}` is not a number: {problem}")),
        };
        let (literal, base) = match (value, suffix) {
            (NumberValue::Integer { value, .. }, []) if value <= i64::MAX as u64 => {
                return Value::int(value as i64, span);
            }
            (NumberValue::Float(value), []) => return Value::float(value, span),
            (NumberValue::Float(_), b"#INF") => return Value::float(f64::INFINITY, span),
            (NumberValue::Integer { value, .. }, _) => (Value::int(value as i64, span), integer_suffix(suffix, value)),
            (NumberValue::Float(value), _) => (Value::float(value, span), float_suffix(suffix)),
        };
        let Some(base) = base else {
            return self.wrong(span, format!("`{text}` has a suffix that HLSL does not know"));
        };
        let ty = self.numeric_type(Numeric { base, rank: Rank::Scalar, rows: 1, columns: 1 }, span);
        Value::tree(ty, self.convert(literal, ty), span)
    }

    pub(super) fn string(&mut self, text: Symbol, span: Span) -> Value {
        match unescape(self.text(text)) {
            Ok(text) => Value::new(Ty::STRING, Form::Text(self.intern(&text)), span),
            Err(problem) => self.wrong(span, problem),
        }
    }

    pub(super) fn character(&mut self, symbol: Symbol, span: Span) -> Value {
        // A string ends at its first zero.
        match (self.text(symbol), unescape(self.text(symbol)).as_ref().map(|text| text.as_bytes())) {
            (_, Ok(&[byte])) => Value::int(byte.into(), span),
            ("\\0", _) => Value::int(0, span),
            _ => self.wrong(span, "a character literal holds one character"),
        }
    }

    /// An operator on two literals, unless it is one whose result a literal cannot hold.
    pub(super) fn fold_literals(&mut self, op: BinaryOp, left: Form, right: Form) -> Option<Value> {
        use BinaryOp::*;
        let span = self.b.span;
        let ordering = if let (Form::Int(a), Form::Int(b)) = (left, right) {
            let value = match op {
                Add => a.wrapping_add(b),
                Subtract => a.wrapping_sub(b),
                Multiply => a.wrapping_mul(b),
                Divide => a.checked_div(b)?,
                Remainder => a.checked_rem(b)?,
                ShiftLeft => a.wrapping_shl(b as u32),
                ShiftRight => a.wrapping_shr(b as u32),
                BitAnd => a & b,
                BitOr => a | b,
                BitXor => a ^ b,
                _ => return self.compared(op, a.cmp(&b)),
            };
            return Some(Value::int(value, span));
        } else {
            let (a, b) = (as_float(left)?, as_float(right)?);
            match op {
                _ if !a.is_finite() || !b.is_finite() => return None,
                Add => return Some(Value::float(a + b, span)),
                Subtract => return Some(Value::float(a - b, span)),
                Multiply => return Some(Value::float(a * b, span)),
                // Which NaN a machine gives varies, and the module must not.
                Divide if b != 0.0 => return Some(Value::float(a / b, span)),
                _ => a.partial_cmp(&b)?,
            }
        };
        self.compared(op, ordering)
    }

    fn compared(&mut self, op: BinaryOp, ordering: std::cmp::Ordering) -> Option<Value> {
        let truth = match op {
            BinaryOp::Less => ordering.is_lt(),
            BinaryOp::LessEqual => ordering.is_le(),
            BinaryOp::Greater => ordering.is_gt(),
            BinaryOp::GreaterEqual => ordering.is_ge(),
            BinaryOp::Equal => ordering.is_eq(),
            BinaryOp::NotEqual => ordering.is_ne(),
            _ => return None,
        };
        Some(Value::tree(Ty::BOOL, self.b.bool(truth), self.b.span))
    }
}

fn as_float(form: Form) -> Option<f64> {
    match form {
        Form::Int(value) => Some(value as f64),
        Form::Float(value) => Some(value),
        _ => None,
    }
}

fn integer_suffix(suffix: &[u8], value: u64) -> Option<Base> {
    Some(match &*suffix.to_ascii_lowercase() {
        b"u" if value <= u32::MAX.into() => Base::Uint,
        b"l" | b"ll" if value <= i64::MAX as u64 => Base::Int64,
        b"" | b"u" | b"l" | b"ll" | b"ul" | b"lu" | b"ull" | b"llu" => Base::Uint64,
        _ => return None,
    })
}

fn float_suffix(suffix: &[u8]) -> Option<Base> {
    Some(match suffix {
        b"f" | b"F" => Base::Float,
        b"h" | b"H" => Base::Half,
        b"l" | b"L" | b"lf" | b"LF" => Base::Double,
        _ => return None,
    })
}
