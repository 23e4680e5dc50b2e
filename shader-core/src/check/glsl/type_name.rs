//! Types as a shader spells them, for messages.

use spirv::Dim;

use super::Checker;
use crate::symbol::Symbol;
use crate::tree::ExprId;
use crate::types::{Image, Length, Shape, Type, TypeId};

impl Checker<'_> {
    pub(super) fn type_name(&self, mut ty: TypeId) -> String {
        let (types, mut dimensions) = (&self.b.module.types, String::new());
        while let Type::Array { element, length, .. } = types.get(ty) {
            dimensions += &match length {
                Length::Fixed(count) => format!("[{count}]"),
                Length::Specialized(_) => "[specialized]".to_owned(),
                Length::Open => "[]".to_owned(),
            };
            ty = element;
        }
        let name = match types.get(ty) {
            Type::Scalar(_) | Type::Vector(..) | Type::Matrix { .. } => {
                ty.shape().map(Shape::in_glsl).unwrap_or_default()
            }
            Type::Struct(id) | Type::Reference(id) => match types.structs[id].name {
                Symbol::EMPTY => "struct".to_owned(),
                name => self.text(name).to_owned(),
            },
            Type::Image(image) => image_name(image, if image.storage { "image" } else { "texture" }),
            Type::SampledImage(image) => image_name(image, "sampler"),
            Type::CooperativeMatrix(scalar, _) => format!("coopmat<{}, …>", scalar.in_glsl().0),
            Type::Sampler { comparison } => if comparison { "samplerShadow" } else { "sampler" }.to_owned(),
            Type::AccelerationStructure => "accelerationStructureEXT".to_owned(),
            Type::RayQuery => "rayQueryEXT".to_owned(),
            Type::HitObject => "hitObjectEXT".to_owned(),
            Type::AtomicCounter => "atomic_uint".to_owned(),
            Type::Foreign(_) => "spirv_type".to_owned(),
            Type::String => "string".to_owned(),
            Type::Void => "void".to_owned(),
            Type::Error | Type::Pointer(..) | Type::Array { .. } => "?".to_owned(),
        };
        name + &dimensions
    }

    pub(super) fn type_name_of(&self, expr: ExprId) -> String {
        self.type_name(self.b.ty(expr))
    }

    /// As in `max(int, vec2)`.
    pub(super) fn call_text(&self, name: &str, arguments: &[ExprId]) -> String {
        let types: Vec<String> = arguments.iter().map(|&argument| self.type_name_of(argument)).collect();
        format!("{name}({})", types.join(", "))
    }
}

fn image_name(image: Image, kind: &str) -> String {
    let (kind, dim) = match image.dim {
        Dim::Dim1D => (kind, "1D"),
        Dim::Dim3D => (kind, "3D"),
        Dim::DimCube => (kind, "Cube"),
        Dim::DimRect => (kind, "2DRect"),
        Dim::DimBuffer => (kind, "Buffer"),
        Dim::DimSubpassData => ("subpassInput", ""),
        _ => (kind, "2D"),
    };
    let mut name = format!("{}{kind}{dim}", image.texel.in_glsl().1);
    for (applies, suffix) in [(image.multisampled, "MS"), (image.arrayed, "Array"), (image.depth, "Shadow")] {
        if applies {
            name += suffix;
        }
    }
    name
}
