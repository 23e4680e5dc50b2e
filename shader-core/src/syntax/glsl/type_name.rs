//! The names of GLSL's built-in types. There are some 400, so they are read as the compounds that they are.

use spirv::{Dim, ImageFormat};

use crate::dialect::Feature;
use crate::types::{Image, Scalar, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltInType {
    /// `void`, or a scalar, vector or matrix.
    Plain(TypeId),
    /// A `sampler2D` or its like.
    Combined(Image),
    /// A `texture2D`, an `image2D` or a `subpassInput`.
    Image(Image),
    Sampler {
        comparison: bool,
    },
    AtomicCounter,
    AccelerationStructure,
    RayQuery,
    HitObject,
}

/// The vector, matrix or image type called `name`, and the feature that brings it.
pub(super) fn compound_type(name: &[u8]) -> Option<(BuiltInType, Feature)> {
    let (scalar, feature, rest) = match name {
        [b'i', b'm', ..] => (Scalar::F32, Feature::Always, name),
        [b'i', b'8', rest @ ..] => (Scalar::I8, Feature::Int8Name, rest),
        [b'u', b'8', rest @ ..] => (Scalar::U8, Feature::Int8Name, rest),
        [b'i', b'1', b'6', rest @ ..] => (Scalar::I16, Feature::Int16Name, rest),
        [b'u', b'1', b'6', rest @ ..] => (Scalar::U16, Feature::Int16Name, rest),
        [b'i', b'3', b'2', rest @ ..] => (Scalar::I32, Feature::Int32Name, rest),
        [b'u', b'3', b'2', rest @ ..] => (Scalar::U32, Feature::Int32Name, rest),
        [b'i', b'6', b'4', rest @ ..] => (Scalar::I64, Feature::Int64, rest),
        [b'u', b'6', b'4', rest @ ..] => (Scalar::U64, Feature::Int64, rest),
        [b'f', b'1', b'6', rest @ ..] => (Scalar::F16, Feature::Float16Name, rest),
        [b'f', b'3', b'2', rest @ ..] => (Scalar::F32, Feature::Float32Name, rest),
        [b'f', b'6', b'4', rest @ ..] => (Scalar::F64, Feature::Float64Name, rest),
        [b'b', b'f', b'1', b'6', rest @ ..] => (Scalar::BF16, Feature::BFloat16, rest),
        [b'f', b'e', b'4', b'm', b'3', rest @ ..] => (Scalar::F8E4M3, Feature::FloatE4M3, rest),
        [b'f', b'e', b'5', b'm', b'2', rest @ ..] => (Scalar::F8E5M2, Feature::FloatE5M2, rest),
        [b'b', rest @ ..] => (Scalar::Bool, Feature::Always, rest),
        [b'd', rest @ ..] => (Scalar::F64, Feature::Double, rest),
        [b'i', rest @ ..] => (Scalar::I32, Feature::Always, rest),
        [b'u', rest @ ..] => (Scalar::U32, Feature::Always, rest),
        _ => (Scalar::F32, Feature::Always, name),
    };
    let (columns, rows) = match rest {
        [b'v', b'e', b'c', size @ b'2'..=b'4'] => {
            return Some((BuiltInType::Plain(TypeId::vector(scalar, size - b'0')), feature));
        }
        [b'm', b'a', b't', size @ b'2'..=b'4'] => (size, size),
        [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => (columns, rows),
        [b's' | b't' | b'i', _, _, _, _, _, _, ..] => return image_type(scalar, feature, rest),
        _ => return None,
    };
    let feature = if scalar == Scalar::F16 { Feature::Float16 } else { feature };
    let matrix = BuiltInType::Plain(TypeId::matrix(scalar, columns - b'0', rows - b'0'));
    matches!(scalar, Scalar::F16 | Scalar::F32 | Scalar::F64).then_some((matrix, feature))
}

fn image_type(texel: Scalar, prefix_feature: Feature, name: &[u8]) -> Option<(BuiltInType, Feature)> {
    let (combined, storage, rest) = match name {
        [b's', b'a', b'm', b'p', b'l', b'e', b'r', rest @ ..] => (true, false, rest),
        [b't', b'e', b'x', b't', b'u', b'r', b'e', rest @ ..] => (false, false, rest),
        [b'i', b'm', b'a', b'g', b'e', rest @ ..] => (false, true, rest),
        b"subpassInput" | b"subpassInputMS" => (false, true, name),
        _ => return None,
    };
    let (depth, rest) = rest.strip_suffix(b"Shadow").map_or((false, rest), |rest| (true, rest));
    let (dim, arrayed, multisampled, feature) = match rest {
        b"1D" => (Dim::Dim1D, false, false, Feature::Desktop),
        b"1DArray" => (Dim::Dim1D, true, false, Feature::Desktop),
        b"2D" => (Dim::Dim2D, false, false, Feature::Always),
        b"2DArray" => (Dim::Dim2D, true, false, Feature::Always),
        b"2DMS" => (Dim::Dim2D, false, true, if storage { Feature::Desktop } else { Feature::Multisample }),
        b"2DMSArray" => (Dim::Dim2D, true, true, if storage { Feature::Desktop } else { Feature::MultisampleArray }),
        b"2DRect" => (Dim::DimRect, false, false, Feature::Desktop),
        b"3D" => (Dim::Dim3D, false, false, Feature::Always),
        b"Cube" => (Dim::DimCube, false, false, Feature::Always),
        b"CubeArray" => (Dim::DimCube, true, false, Feature::CubeArray),
        b"Buffer" => (Dim::DimBuffer, false, false, Feature::TextureBuffer),
        b"subpassInput" | b"subpassInputMS" if rest.len() == name.len() => {
            (Dim::DimSubpassData, false, rest.ends_with(b"MS"), Feature::Always)
        }
        _ => return None,
    };
    let is_image = storage && dim != Dim::DimSubpassData;
    let feature = match (texel, prefix_feature) {
        (Scalar::I64 | Scalar::U64, _) if is_image => Feature::ImageInt64,
        (Scalar::F32 | Scalar::I32 | Scalar::U32, Feature::Always) if is_image && feature == Feature::Always => {
            Feature::Images
        }
        (Scalar::F32 | Scalar::I32 | Scalar::U32, Feature::Always) => feature,
        _ => return None,
    };
    if depth && (!combined || texel != Scalar::F32 || multisampled || matches!(dim, Dim::Dim3D | Dim::DimBuffer)) {
        return None;
    }
    let image = Image { texel, dim, depth, arrayed, multisampled, storage, format: ImageFormat::Unknown };
    Some((if combined { BuiltInType::Combined(image) } else { BuiltInType::Image(image) }, feature))
}
