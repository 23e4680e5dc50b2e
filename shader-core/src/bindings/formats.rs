//! The formats of inputs and outputs, and those that `vertex_formats` can ask for.

use super::structs::RustType;
use crate::reflect::Scalar;

/// How one vector lies in a vertex buffer.
#[derive(Clone)]
pub(super) struct Format {
    /// The variant of `shader_embed::Format`.
    pub(super) name: String,
    pub(super) ty: RustType,
    /// The scalar that a shader reads from it, apart from its width.
    pub(super) read_as: Scalar,
}

/// The start of a name, the end of Vulkan's, the scalar in memory and the one that a shader reads.
const COMPONENTS: [(&str, &str, Scalar, Scalar); 20] = [
    ("unorm8", "UNORM", Scalar::U8, Scalar::F32),
    ("snorm8", "SNORM", Scalar::I8, Scalar::F32),
    ("uscaled8", "USCALED", Scalar::U8, Scalar::F32),
    ("sscaled8", "SSCALED", Scalar::I8, Scalar::F32),
    ("u8", "UINT", Scalar::U8, Scalar::U32),
    ("i8", "SINT", Scalar::I8, Scalar::I32),
    ("unorm16", "UNORM", Scalar::U16, Scalar::F32),
    ("snorm16", "SNORM", Scalar::I16, Scalar::F32),
    ("uscaled16", "USCALED", Scalar::U16, Scalar::F32),
    ("sscaled16", "SSCALED", Scalar::I16, Scalar::F32),
    ("u16", "UINT", Scalar::U16, Scalar::U32),
    ("i16", "SINT", Scalar::I16, Scalar::I32),
    ("f16", "SFLOAT", Scalar::F16, Scalar::F32),
    ("u32", "UINT", Scalar::U32, Scalar::U32),
    ("i32", "SINT", Scalar::I32, Scalar::I32),
    ("f32", "SFLOAT", Scalar::F32, Scalar::F32),
    ("u64", "UINT", Scalar::U64, Scalar::U64),
    ("i64", "SINT", Scalar::I64, Scalar::I64),
    ("f64", "SFLOAT", Scalar::F64, Scalar::F64),
    ("bool", "UINT", Scalar::Bool, Scalar::U32),
];

/// The formats whose components share a `u32`.
const WORD_FORMATS: [(&str, &str, Scalar); 5] = [
    ("unorm10_10_10_2", "A2B10G10R10_UNORM_PACK32", Scalar::F32),
    ("snorm10_10_10_2", "A2B10G10R10_SNORM_PACK32", Scalar::F32),
    ("u10_10_10_2", "A2B10G10R10_UINT_PACK32", Scalar::U32),
    ("i10_10_10_2", "A2B10G10R10_SINT_PACK32", Scalar::I32),
    ("f11_11_10", "B10G11R11_UFLOAT_PACK32", Scalar::F32),
];

const BGRA: &str = "unorm8x4_bgra";

impl Format {
    /// The format that holds `length` of `scalar` as they are.
    pub(super) fn natural(scalar: Scalar, length: u32) -> Self {
        match COMPONENTS.iter().rfind(|row| row.2 == scalar) {
            Some(row) if length <= 4 => Self::of_components(row, length),
            _ => Self { name: "UNDEFINED".to_owned(), ty: RustType::scalar(scalar).array(length), read_as: scalar },
        }
    }

    fn of_components(&(_, ending, stored, read_as): &(&str, &str, Scalar, Scalar), length: u32) -> Self {
        let channels: String = "RGBA".chars().take(length as usize).map(|c| format!("{c}{}", stored.bits())).collect();
        let ty = if length == 1 { RustType::scalar(stored) } else { RustType::scalar(stored).array(length) };
        Self { name: format!("{channels}_{ending}"), ty, read_as }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        if let Some(&(_, name, read_as)) = WORD_FORMATS.iter().find(|row| row.0 == text) {
            return Some(Self { name: name.to_owned(), ty: RustType::scalar(Scalar::U32), read_as });
        }
        if text == BGRA {
            return Some(Self { name: "B8G8R8A8_UNORM".to_owned(), ..Self::of_components(&COMPONENTS[0], 4) });
        }
        let (component, length) = text.split_once('x').unwrap_or((text, "1"));
        let length = length.parse().ok().filter(|length| (1..=4).contains(length))?;
        COMPONENTS
            .iter()
            .find(|row| row.0 == component && row.2 != Scalar::Bool)
            .map(|row| Self::of_components(row, length))
    }

    /// Every name that [`parse`](Self::parse) takes.
    pub(super) fn names() -> Vec<String> {
        let components = COMPONENTS.iter().filter(|row| row.2 != Scalar::Bool);
        let regular = components.flat_map(|row| ["", "x2", "x3", "x4"].map(|length| format!("{}{length}", row.0)));
        regular.chain(WORD_FORMATS.iter().map(|row| row.0).chain([BGRA]).map(str::to_owned)).collect()
    }

    /// What a shader reads from it, in words.
    pub(super) fn class(&self) -> &'static str {
        match self.read_as {
            Scalar::F64 => "64-bit floats",
            Scalar::I64 => "64-bit signed integers",
            Scalar::U64 => "64-bit unsigned integers",
            scalar if scalar.is_float() => "floats",
            scalar if scalar.is_signed() => "signed integers",
            _ => "unsigned integers",
        }
    }
}
