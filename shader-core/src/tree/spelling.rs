//! Types and constants in the text forms of the typed tree and the IR.

use crate::fold;
use crate::symbol::Names;
use crate::types::{ConstId, ConstantKind, Constants, Length, Type, TypeId, Types};

pub(crate) struct Spelling<'a> {
    pub(crate) types: &'a Types,
    pub(crate) constants: &'a Constants,
    pub(crate) names: &'a Names,
}

impl Spelling<'_> {
    pub(crate) fn ty(&self, ty: TypeId) -> String {
        match self.types.get(ty) {
            Type::Scalar(scalar) => format!("{scalar:?}").to_lowercase(),
            Type::Vector(scalar, size) => format!("{scalar:?}x{size}").to_lowercase(),
            Type::Matrix { scalar, columns, rows } => format!("{scalar:?}x{columns}x{rows}").to_lowercase(),
            Type::Array { element, length: Length::Fixed(length), .. } => format!("[{}; {length}]", self.ty(element)),
            Type::Array { element, .. } => format!("[{}]", self.ty(element)),
            Type::Struct(id) => self.names.text(self.types.structs[id].name).to_owned(),
            Type::Reference(id) => format!("&{}", self.names.text(self.types.structs[id].name)),
            Type::Image(image) => format!("image {:?}", image.dim),
            Type::SampledImage(image) => format!("sampled image {:?}", image.dim),
            Type::Sampler { .. } => "sampler".to_owned(),
            Type::Pointer(storage, pointee) => format!("*{storage:?} {}", self.ty(pointee)),
            other => format!("{other:?}"),
        }
    }

    pub(crate) fn constant(&self, id: ConstId) -> String {
        self.nested(id, 0)
    }

    fn nested(&self, id: ConstId, depth: u32) -> String {
        let constants = self.constants;
        let list =
            |parts: &[ConstId]| parts.iter().map(|&part| self.nested(part, depth + 1)).collect::<Vec<_>>().join(", ");
        match (constants[id].kind, constants[id].ty.shape()) {
            (ConstantKind::Scalar(bits), Some(shape)) if shape.scalar.is_float() => {
                format!("{:?}", fold::float_value(shape.scalar, bits))
            }
            (ConstantKind::Scalar(_), _) => constants.integer(id).unwrap_or(0).to_string(),
            // Constants share their parts, so the whole may be far larger than the source.
            _ if depth > 3 => "…".to_owned(),
            (ConstantKind::Composite(parts), _) => format!("{{{}}}", list(&constants[parts])),
            (ConstantKind::SpecOp(op, operands), _) => format!("{op:?}({})", list(&constants[operands])),
            (other, _) => format!("{other:?}"),
        }
    }
}
