//! 16-bit floats, which stable Rust lacks.

/// The bits of the 16-bit float nearest to `value`, ties to even.
pub fn f16_from_f64(value: f64) -> u16 {
    let sign = u16::from(value.is_sign_negative()) << 15;
    if value.is_nan() {
        return sign | 0x7e00;
    }
    // Subnormals share the spacing of the lowest exponent. A significand that rounds up carries into the exponent.
    let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).clamp(-14, 16);
    let significand = (value.abs() * 2f64.powi(10 - exponent)).round_ties_even();
    sign | (f64::from(exponent + 14) * 1024.0 + significand).min(f64::from(0x7c00)) as u16
}

/// The value of the 16-bit float with these bits.
pub fn f16_to_f64(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match i32::from(bits >> 10 & 31) {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_survives_a_round_trip() {
        for bits in (0..=u16::MAX).filter(|&bits| !f16_to_f64(bits).is_nan()) {
            assert_eq!(f16_from_f64(f16_to_f64(bits)), bits);
        }
    }

    #[test]
    fn ties_go_to_even_and_overflow_to_infinity() {
        assert_eq!([1.0, 2049.0, 2051.0, 65519.0, 65520.0].map(f16_from_f64), [0x3c00, 0x6800, 0x6802, 0x7bff, 0x7c00]);
    }
}
