//! The types of single numbers.

/// The type of a single number or truth value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are named as in Rust")]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    /// The upper half of an `f32`.
    BF16,
    F16,
    F32,
    F64,
    /// A float of 8 bits, with four for the exponent and no infinity.
    F8E4M3,
    /// The upper half of an `f16`.
    F8E5M2,
}

impl Scalar {
    pub(crate) const ALL: [Self; 15] = {
        use Scalar::*;
        [Bool, I8, U8, I16, U16, I32, U32, I64, U64, BF16, F16, F32, F64, F8E4M3, F8E5M2]
    };

    /// The bytes that it takes in a buffer, where a `bool` takes four.
    #[inline(always)]
    pub const fn size(self) -> u32 {
        match self {
            Self::I8 | Self::U8 | Self::F8E4M3 | Self::F8E5M2 => 1,
            Self::I16 | Self::U16 | Self::BF16 | Self::F16 => 2,
            Self::Bool | Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        self.size() * 8
    }

    #[inline(always)]
    pub(crate) const fn is_bool(self) -> bool {
        matches!(self, Self::Bool)
    }

    #[inline(always)]
    pub(crate) const fn is_float(self) -> bool {
        self as u8 >= Self::BF16 as u8
    }

    #[inline(always)]
    pub(crate) const fn is_float8(self) -> bool {
        matches!(self, Self::F8E4M3 | Self::F8E5M2)
    }

    /// Whether it is a float that SPIR-V can store and convert, but not compute with or compare.
    #[inline(always)]
    pub(crate) const fn is_storage_float(self) -> bool {
        matches!(self, Self::BF16 | Self::F8E4M3 | Self::F8E5M2)
    }

    #[inline(always)]
    pub(crate) const fn is_integer(self) -> bool {
        !self.is_bool() && !self.is_float()
    }

    /// Whether it is a signed integer.
    #[inline(always)]
    pub(crate) const fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    /// Its name in GLSL, and the prefix of its vectors there.
    pub(crate) const fn in_glsl(self) -> (&'static str, &'static str) {
        match self {
            Self::Bool => ("bool", "b"),
            Self::I8 => ("int8_t", "i8"),
            Self::U8 => ("uint8_t", "u8"),
            Self::I16 => ("int16_t", "i16"),
            Self::U16 => ("uint16_t", "u16"),
            Self::I32 => ("int", "i"),
            Self::U32 => ("uint", "u"),
            Self::I64 => ("int64_t", "i64"),
            Self::U64 => ("uint64_t", "u64"),
            Self::BF16 => ("bfloat16_t", "bf16"),
            Self::F16 => ("float16_t", "f16"),
            Self::F32 => ("float", ""),
            Self::F64 => ("double", "d"),
            Self::F8E4M3 => ("floate4m3_t", "fe4m3"),
            Self::F8E5M2 => ("floate5m2_t", "fe5m2"),
        }
    }

    /// The integer type of `bits` bits.
    pub(crate) const fn integer(bits: u32, signed: bool) -> Self {
        Self::ALL[1 + 2 * (bits.trailing_zeros() as usize - 3) + !signed as usize]
    }
}
