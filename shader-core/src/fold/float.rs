//! Floats of each width as bits, and the way between those and `f64`.

use crate::types::Scalar;

/// A format of 8 or 16 bits.
#[derive(Clone, Copy)]
struct Narrow {
    exponent_bits: u32,
    fraction_bits: u32,
    /// Without infinities, only the greatest magnitude is a NaN, and what is too large becomes that.
    has_infinity: bool,
}

const F16: Narrow = Narrow { exponent_bits: 5, fraction_bits: 10, has_infinity: true };
const BF16: Narrow = Narrow { exponent_bits: 8, fraction_bits: 7, has_infinity: true };
const E4M3: Narrow = Narrow { exponent_bits: 4, fraction_bits: 3, has_infinity: false };
const E5M2: Narrow = Narrow { exponent_bits: 5, fraction_bits: 2, has_infinity: true };

impl Narrow {
    const fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    /// The least magnitude that is not finite.
    const fn overflow(self) -> u64 {
        self.sign() - if self.has_infinity { 1 << self.fraction_bits } else { 1 }
    }

    /// The exponent of the least normal number.
    const fn least_exponent(self) -> i32 {
        2 - (1 << (self.exponent_bits - 1))
    }

    fn encode(self, value: f64) -> u64 {
        if value.is_nan() {
            return self.overflow() | 1 << (self.fraction_bits - 1);
        }
        let (sign, magnitude) = ((value.to_bits() >> 63) * self.sign(), value.abs());
        let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).clamp(self.least_exponent(), 200);
        let steps = (magnitude * power_of_two(self.fraction_bits as i32 - exponent)).round_ties_even() as u64;
        // The leading bit of `steps` adds itself to the exponent, as does a carry from rounding.
        let below = ((exponent - self.least_exponent()) as u64) << self.fraction_bits;
        sign | steps.saturating_add(below).min(self.overflow())
    }

    fn decode(self, bits: u64) -> f64 {
        let (magnitude, one) = (bits % self.sign(), 1 << self.fraction_bits);
        let value = match magnitude >> self.fraction_bits {
            _ if magnitude == self.overflow() && self.has_infinity => f64::INFINITY,
            _ if magnitude >= self.overflow() => f64::NAN,
            0 => magnitude as f64 * power_of_two(self.least_exponent() - self.fraction_bits as i32),
            biased => {
                let exponent = biased as i32 - 1 + self.least_exponent();
                ((magnitude % one) | one) as f64 * power_of_two(exponent - self.fraction_bits as i32)
            }
        };
        if bits & self.sign() == 0 { value } else { -value }
    }
}

/// For an exponent from -1022 to 1023.
pub(super) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// The bits of the float of type `scalar` that is nearest to `value`.
#[inline]
pub(crate) fn float_bits(scalar: Scalar, value: f64) -> u64 {
    match scalar {
        Scalar::F16 => F16.encode(value),
        Scalar::BF16 => BF16.encode(value),
        Scalar::F8E4M3 => E4M3.encode(value),
        Scalar::F8E5M2 => E5M2.encode(value),
        // The sign and the payload of a computed NaN depend on the processor.
        Scalar::F64 if value.is_nan() => 0x7ff8 << 48,
        Scalar::F64 => value.to_bits(),
        _ if value.is_nan() => 0x7fc0_0000,
        _ => (value as f32).to_bits() as u64,
    }
}

/// The value of the float of type `scalar` with these bits.
#[inline]
pub(crate) fn float_value(scalar: Scalar, bits: u64) -> f64 {
    match scalar {
        Scalar::F16 => F16.decode(bits),
        Scalar::BF16 => BF16.decode(bits),
        Scalar::F8E4M3 => E4M3.decode(bits),
        Scalar::F8E5M2 => E5M2.decode(bits),
        Scalar::F64 => f64::from_bits(bits),
        _ => f32::from_bits(bits as u32) as f64,
    }
}

/// The value of type `scalar` that is nearest to `value`.
pub(super) fn rounded(scalar: Scalar, value: f64) -> f64 {
    float_value(scalar, float_bits(scalar, value))
}

/// The bits of the float of type `scalar` that is nearest to an integer.
pub(super) fn from_integer(scalar: Scalar, negative: bool, mut magnitude: u64) -> u64 {
    // Rounding twice could turn a near tie into a tie, so the bits that `f64` has no room for leave a mark.
    if magnitude >> 53 != 0 && scalar != Scalar::F64 && magnitude & 0x7ff != 0 {
        magnitude = magnitude & !0x7ff | 0x800;
    }
    float_bits(scalar, if negative { -(magnitude as f64) } else { magnitude as f64 })
}

/// `OpQuantizeToF16`, which flushes what would be subnormal.
pub(super) fn quantize_to_f16(value: f64) -> f64 {
    let near = rounded(Scalar::F16, value);
    if near.abs() < power_of_two(F16.least_exponent()) { 0f64.copysign(value) } else { near }
}
