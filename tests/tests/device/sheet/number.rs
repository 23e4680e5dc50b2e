//! The numeric types of both languages, and Rust's model of their values.

use std::fmt;

use shader_core::Language;
use shader_tests::{f16_from_f64, f16_to_f64};

/// A value of any scalar type. A boolean is 0 or 1.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Number {
    Int(i128),
    Float(f64),
}

impl Number {
    pub fn int(self) -> i128 {
        match self {
            Self::Int(value) => value,
            Self::Float(value) => value as i128,
        }
    }

    pub fn float(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    Signed(u32),
    Unsigned(u32),
    Float(u32),
}

impl Scalar {
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 32,
            Self::Signed(bits) | Self::Unsigned(bits) | Self::Float(bits) => bits,
        }
    }

    /// The least and the greatest of the integers that it can hold, rounded or not.
    pub fn limits(self) -> (i128, i128) {
        match self {
            Self::Bool => (0, 1),
            Self::Signed(bits) => (-1 << (bits - 1), (1 << (bits - 1)) - 1),
            Self::Unsigned(bits) => (0, (1 << bits) - 1),
            Self::Float(16) => (-65504, 65504),
            Self::Float(_) => (i128::MIN, i128::MAX),
        }
    }

    /// What a conversion to this type gives.
    pub fn convert(self, number: Number) -> Number {
        match (self, number) {
            (Self::Bool, _) => Number::Int((number.float() != 0.0).into()),
            (Self::Signed(bits), _) => Number::Int(number.int() << (128 - bits) >> (128 - bits)),
            (Self::Unsigned(bits), _) => Number::Int(number.int() & ((1 << bits) - 1)),
            (Self::Float(16), _) => Number::Float(f16_to_f64(f16_from_f64(number.float()))),
            (Self::Float(32), Number::Int(value)) => Number::Float((value as f32).into()),
            (Self::Float(32), Number::Float(value)) => Number::Float((value as f32).into()),
            (Self::Float(_), _) => Number::Float(number.float()),
        }
    }

    /// The bits that stand for `number` in memory.
    pub fn encode(self, number: Number) -> u64 {
        match self {
            Self::Float(16) => f16_from_f64(number.float()).into(),
            Self::Float(32) => (number.float() as f32).to_bits().into(),
            Self::Float(_) => number.float().to_bits(),
            _ => Self::Unsigned(self.bits()).convert(number).int() as u64,
        }
    }

    pub fn decode(self, bits: u64) -> Number {
        match self {
            Self::Float(16) => Number::Float(f16_to_f64(bits as u16)),
            Self::Float(32) => Number::Float(f32::from_bits(bits as u32).into()),
            Self::Float(_) => Number::Float(f64::from_bits(bits)),
            Self::Bool => Number::Int(bits.into()),
            _ => self.convert(Number::Int(bits.into())),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Bool => "bool".into(),
            Self::Signed(32) => "int".into(),
            Self::Unsigned(32) => "uint".into(),
            Self::Float(32) => "float".into(),
            Self::Float(64) => "double".into(),
            Self::Signed(bits) => format!("int{bits}_t"),
            Self::Unsigned(bits) => format!("uint{bits}_t"),
            Self::Float(bits) => format!("float{bits}_t"),
        }
    }

    pub fn literal(self, number: Number, language: Language) -> String {
        let pick = |glsl, hlsl| if language == Language::Glsl { glsl } else { hlsl };
        let suffix = match self {
            Self::Bool => return (number.int() == 1).to_string(),
            Self::Signed(8 | 16) | Self::Unsigned(8 | 16) => return format!("{}({number:?})", self.name()),
            // Its magnitude does not fit the type.
            Self::Signed(_) if number.int() == self.limits().0 => {
                return format!("({} - 1)", self.literal(Number::Int(number.int() + 1), language));
            }
            Self::Signed(64) => pick("l", "ll"),
            Self::Signed(_) => "",
            Self::Unsigned(64) => pick("ul", "ull"),
            Self::Unsigned(_) => "u",
            Self::Float(16) => pick("hf", "h"),
            Self::Float(32) => "f",
            Self::Float(_) => pick("lf", "l"),
        };
        format!("{number:?}{suffix}")
    }
}

/// A scalar, a vector, or a matrix of several vectors: GLSL's columns and HLSL's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub scalar: Scalar,
    pub vectors: usize,
    pub length: usize,
}

impl Type {
    pub const fn of(scalar: Scalar) -> Self {
        Self { scalar, vectors: 1, length: 1 }
    }

    pub const fn vector(self, length: usize) -> Self {
        self.matrix(1, length)
    }

    pub const fn matrix(self, vectors: usize, length: usize) -> Self {
        Self { vectors, length, ..self }
    }

    /// This shape with the scalars of `other`.
    pub const fn holding(self, other: Self) -> Self {
        Self { scalar: other.scalar, ..self }
    }

    pub const fn components(self) -> usize {
        self.vectors * self.length
    }

    pub fn is_float(self) -> bool {
        matches!(self.scalar, Scalar::Float(_))
    }

    pub fn name(self, language: Language) -> String {
        let Self { scalar, vectors, length } = self;
        let prefix = match scalar {
            Scalar::Bool => "b".into(),
            Scalar::Signed(32) => "i".into(),
            Scalar::Unsigned(32) => "u".into(),
            Scalar::Float(32) => String::new(),
            Scalar::Float(64) => "d".into(),
            Scalar::Signed(bits) => format!("i{bits}"),
            Scalar::Unsigned(bits) => format!("u{bits}"),
            Scalar::Float(bits) => format!("f{bits}"),
        };
        match (language, vectors, length) {
            (_, 1, 1) => scalar.name(),
            (Language::Glsl, 1, _) => format!("{prefix}vec{length}"),
            (Language::Glsl, ..) => format!("{prefix}mat{vectors}x{length}"),
            (_, 1, _) => format!("{}{length}", scalar.name()),
            _ => format!("{}{vectors}x{length}", scalar.name()),
        }
    }

    /// The subscripts that lead to a component.
    pub fn subscripts(self, component: usize) -> String {
        match (self.vectors, self.length) {
            (1, 1) => String::new(),
            (1, _) => format!("[{component}]"),
            (_, length) => format!("[{}][{}]", component / length, component % length),
        }
    }
}
