//! Textures as images: their coordinates, texels and formats.

use spirv::{Dim, ImageFormat};

use super::ty::Object;
use crate::HlslOptions;
use crate::syntax::hlsl::{Access, Base, Texture};
use crate::types::Image;

impl Texture {
    /// The components of a position within one layer.
    pub(super) fn axes(self) -> u8 {
        match self.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 2,
        }
    }

    pub(super) fn coordinates(self) -> u8 {
        self.axes() + u8::from(self.arrayed)
    }

    pub(super) fn is_writable(self) -> bool {
        self.access != Access::Read
    }

    pub(super) fn has_levels(self) -> bool {
        !self.is_writable() && !self.multisampled && !matches!(self.dim, Dim::DimBuffer | Dim::DimSubpassData)
    }
}

impl Object {
    /// The scalar that a texture gives. Vulkan has none of 16 bits, and wants the sign of the format.
    pub(super) fn texel(self) -> Base {
        match (self.element.numeric().map_or(Base::Float, |shape| shape.base), self.format.and_then(base_of_format)) {
            (wide @ (Base::Int64 | Base::Uint64), _) => wide,
            (base, _) if base.is_float() => Base::Float,
            (_, Some(stored @ (Base::Int | Base::Uint))) => stored,
            (base, _) if base.scalar().is_signed() => Base::Int,
            _ => Base::Uint,
        }
    }
}

pub(super) fn base_of_format(format: ImageFormat) -> Option<Base> {
    Some(match format as u32 {
        0 => return None,
        1..=20 => Base::Float,
        21..=29 => Base::Int,
        30..=39 => Base::Uint,
        40 => Base::Uint64,
        _ => Base::Int64,
    })
}

pub(super) fn image(texture: Texture, object: Object, options: &HlslOptions) -> Image {
    let (base, count) = object.element.numeric().map_or((Base::Float, 4), |numeric| (numeric.base, numeric.count()));
    let has_format = texture.is_writable() || texture.dim == Dim::DimBuffer;
    let implied = if options.unknown_formats { ImageFormat::Unknown } else { implied_format(base, count) };
    let format = object.format.unwrap_or(implied);
    Image {
        texel: object.texel().scalar(),
        dim: texture.dim,
        depth: false,
        arrayed: texture.arrayed,
        multisampled: texture.multisampled,
        storage: texture.is_writable() || texture.dim == Dim::DimSubpassData,
        format: if has_format { format } else { ImageFormat::Unknown },
    }
}

/// The format that DXC reads from the type of the elements.
fn implied_format(base: Base, count: u8) -> ImageFormat {
    use ImageFormat::*;
    let formats = match base {
        Base::Int64 => [R64i, Unknown, Unknown, Unknown],
        Base::Uint64 => [R64ui, Unknown, Unknown, Unknown],
        Base::Min12Int | Base::Min16Int | Base::Int16 => [R16i, Rg16i, Unknown, Rgba16i],
        Base::Min16Uint | Base::Uint16 => [R16ui, Rg16ui, Unknown, Rgba16ui],
        Base::Min10Float | Base::Min16Float | Base::Float16 => [R16f, Rg16f, Unknown, Rgba16f],
        Base::Int => [R32i, Rg32i, Unknown, Rgba32i],
        _ if base.is_float() => [R32f, Rg32f, Unknown, Rgba32f],
        _ => [R32ui, Rg32ui, Unknown, Rgba32ui],
    };
    formats[usize::from(count - 1) % 4]
}
