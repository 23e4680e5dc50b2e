//! Rust's names and literals for the shader's numbers.

use crate::reflect::{Length, Scalar, Type};

/// How many elements there are unless something is specialized or bound.
pub(super) fn length_of(length: Length) -> u32 {
    match length {
        Length::Fixed(length) | Length::Specialized(length) => length,
        Length::Runtime => 0,
    }
}

/// A `bool` is four bytes wide in a buffer, and stable Rust has no 16-bit floats.
pub(super) fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::I8 => "i8",
        Scalar::U8 | Scalar::F8E4M3 | Scalar::F8E5M2 => "u8",
        Scalar::I16 => "i16",
        Scalar::U16 | Scalar::BF16 | Scalar::F16 => "u16",
        Scalar::I32 => "i32",
        Scalar::U32 | Scalar::Bool => "u32",
        Scalar::I64 => "i64",
        Scalar::U64 => "u64",
        Scalar::F32 => "f32",
        Scalar::F64 => "f64",
    }
}

/// The literal for a field of the type that [`scalar_name`] gives.
pub(super) fn literal(scalar: Scalar, bits: u64) -> String {
    match scalar {
        Scalar::F32 if f32::from_bits(bits as u32).is_finite() => format!("{:?}", f32::from_bits(bits as u32)),
        Scalar::F64 if f64::from_bits(bits).is_finite() => format!("{:?}", f64::from_bits(bits)),
        Scalar::F32 | Scalar::F64 => format!("{}::from_bits({bits:#x})", scalar_name(scalar)),
        _ if scalar.is_float() => format!("{bits:#x}"),
        Scalar::Bool => u32::from(bits != 0).to_string(),
        _ if scalar.is_signed() => {
            let unused = 64 - scalar.bits();
            ((bits << unused) as i64 >> unused).to_string()
        }
        _ => bits.to_string(),
    }
}

/// The scalar of a tightly packed type, and the lengths of the Rust arrays around it from the outermost.
pub(super) fn dimensions(mut ty: &Type) -> Option<(Scalar, Vec<u32>)> {
    let mut lengths = Vec::new();
    while let Type::Array { element, length, .. } = ty {
        lengths.push(length_of(*length));
        ty = element;
    }
    let (scalar, own) = match *ty {
        Type::Scalar(scalar) => (scalar, vec![]),
        Type::Vector(scalar, length) => (scalar, vec![length]),
        Type::Matrix { scalar, columns, rows, .. } => (scalar, vec![columns, rows]),
        Type::Reference(_) => (Scalar::U64, vec![]),
        Type::Array { .. } | Type::Struct(_) => return None,
    };
    lengths.extend(own);
    Some((scalar, lengths))
}
