//! Floats of every width, from their bits to text.

use shader_core::reflect::Scalar;

#[derive(Clone, Copy)]
pub(crate) struct Float {
    scalar: Scalar,
    bits: u64,
    exponent_width: u32,
    fraction_width: u32,
}

impl Float {
    /// `None` unless `scalar` is a type of float.
    pub(crate) fn new(scalar: Scalar, bits: u64) -> Option<Self> {
        let (exponent_width, fraction_width) = match scalar {
            Scalar::F8E4M3 => (4, 3),
            Scalar::F8E5M2 => (5, 2),
            Scalar::F16 => (5, 10),
            Scalar::BF16 => (8, 7),
            Scalar::F32 => (8, 23),
            Scalar::F64 => (11, 52),
            _ => return None,
        };
        Some(Self { scalar, bits, exponent_width, fraction_width })
    }

    pub(crate) fn is_finite(self) -> bool {
        let is_top = self.exponent() == 2 * self.bias() + 1;
        // E4M3 has no infinity, and a single NaN of each sign.
        !is_top || self.scalar == Scalar::F8E4M3 && self.fraction() != 7
    }

    /// Digits that read back as the same number, or `inf`, `-inf` or `NaN`.
    pub(crate) fn decimal(self) -> String {
        if self.scalar == Scalar::F64 {
            return format!("{:?}", f64::from_bits(self.bits));
        }
        let fraction = self.fraction() as f64 / (1u64 << self.fraction_width) as f64;
        let magnitude = match self.exponent() {
            0 => fraction * 2f64.powi(1 - self.bias()),
            exponent if self.is_finite() => (1.0 + fraction) * 2f64.powi(exponent - self.bias()),
            _ if fraction == 0.0 => f64::INFINITY,
            _ => return "NaN".into(),
        };
        format!("{}{:?}", self.sign(), magnitude as f32)
    }

    /// As SPIR-V assembly has it, where an infinity or a NaN is a hexadecimal number with too large an exponent.
    pub(crate) fn assembly(self) -> String {
        if self.is_finite() {
            return self.decimal();
        }
        let fraction = format!(".{:016x}", self.fraction() << (64 - self.fraction_width));
        format!("{}0x1{}p+{}", self.sign(), fraction.trim_end_matches(['0', '.']), self.bias() + 1)
    }

    fn sign(self) -> &'static str {
        if self.bits >> (self.exponent_width + self.fraction_width) & 1 == 1 { "-" } else { "" }
    }

    fn exponent(self) -> i32 {
        (self.bits >> self.fraction_width) as i32 & ((1 << self.exponent_width) - 1)
    }

    fn fraction(self) -> u64 {
        self.bits & ((1 << self.fraction_width) - 1)
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent_width - 1)) - 1
    }
}
