//! What a type holds, at any depth. Each struct is summed up once, so that asking is cheap.

use super::Checker;
use crate::dialect::Feature;
use crate::flags::flags;
use crate::source::Span;
use crate::types::{Length, Scalar, StructId, Type, TypeId};

flags! {
    Holds: u32 {
        BOOL = 0,
        INTEGER = 1,
        /// A number of 64 bits.
        WIDE = 2,
        INT8 = 3,
        INT16 = 4,
        FLOAT16 = 5,
        MATRIX = 6,
        ARRAY = 7,
        STRUCT = 8,
        OPEN_ARRAY = 9,
        SPECIALIZED_ARRAY = 10,
        /// An image, a sampler, an atomic counter or an acceleration structure.
        RESOURCE = 11,
        /// A ray query or a hit object.
        QUERY = 12,
        REFERENCE = 13,
        COOPERATIVE_MATRIX = 14,
        FOREIGN = 15,
        /// `bfloat16_t` or an 8-bit float.
        STORAGE_FLOAT = 16,
    }
}

impl Holds {
    pub(super) const OPAQUE: Self = Self::RESOURCE.with(Self::QUERY);
    const NARROW: Self = Self::INT8.with(Self::INT16).with(Self::FLOAT16);

    #[inline]
    const fn of_scalar(scalar: Scalar) -> Self {
        match scalar {
            Scalar::F32 => Self::NONE,
            Scalar::BF16 | Scalar::F8E4M3 | Scalar::F8E5M2 => Self::STORAGE_FLOAT,
            Scalar::I32 | Scalar::U32 => Self::INTEGER,
            Scalar::Bool => Self::BOOL,
            Scalar::I8 | Scalar::U8 => Self::INTEGER.with(Self::INT8),
            Scalar::I16 | Scalar::U16 => Self::INTEGER.with(Self::INT16),
            Scalar::I64 | Scalar::U64 => Self::INTEGER.with(Self::WIDE),
            Scalar::F16 => Self::FLOAT16,
            Scalar::F64 => Self::WIDE,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub(super) holds: Holds,
    /// Arrays, structs and `spirv_type`s inside one another.
    pub(super) depth: u32,
    /// How many numbers it is made of. It saturates.
    pub(super) scalars: u64,
}

impl Checker<'_> {
    #[inline]
    pub(super) fn holds(&self, ty: TypeId) -> Holds {
        match ty.shape() {
            Some(shape) if !shape.is_matrix() => Holds::of_scalar(shape.scalar),
            _ => self.facts(ty).holds,
        }
    }

    pub(super) fn facts(&self, ty: TypeId) -> Facts {
        if let Some(shape) = ty.shape() {
            let matrix = if shape.is_matrix() { Holds::MATRIX } else { Holds::NONE };
            let holds = Holds::of_scalar(shape.scalar).with(matrix);
            return Facts { holds, depth: 0, scalars: shape.components() as u64 };
        }
        let holds = match self.b.module.types.get(ty) {
            Type::Array { element, length, .. } => {
                let Facts { holds, depth, scalars } = self.facts(element);
                let (kind, count) = match length {
                    Length::Fixed(count) => (Holds::NONE, count),
                    Length::Specialized(_) => (Holds::SPECIALIZED_ARRAY, 1),
                    Length::Open => (Holds::OPEN_ARRAY, 1),
                };
                let scalars = scalars.saturating_mul(count.into());
                return Facts { holds: holds.with(kind).with(Holds::ARRAY), depth: depth + 1, scalars };
            }
            Type::Struct(id) => return self.struct_facts.get(id.index()).copied().unwrap_or_default(),
            Type::Image(_)
            | Type::Sampler { .. }
            | Type::SampledImage(_)
            | Type::AccelerationStructure
            | Type::AtomicCounter => Holds::RESOURCE,
            Type::RayQuery | Type::HitObject => Holds::QUERY,
            Type::Reference(_) => Holds::REFERENCE,
            Type::CooperativeMatrix(..) => Holds::COOPERATIVE_MATRIX,
            Type::Foreign(id) => {
                return Facts { holds: Holds::FOREIGN, depth: self.foreign_types.depths[id.index()], scalars: 1 };
            }
            _ => Holds::NONE,
        };
        Facts { holds, depth: 0, scalars: 1 }
    }

    /// Notes what a struct holds, once its members are known.
    pub(super) fn sum_up(&mut self, id: StructId) {
        let mut sum = Facts { holds: Holds::STRUCT, depth: 1, scalars: 0 };
        for member in &self.b.module.types.structs[id].members {
            let facts = self.facts(member.ty);
            sum.holds.insert(facts.holds);
            sum.depth = sum.depth.max(facts.depth + 1);
            sum.scalars = sum.scalars.saturating_add(facts.scalars);
        }
        if self.struct_facts.len() <= id.index() {
            self.struct_facts.resize(id.index() + 1, Facts::default());
        }
        self.struct_facts[id.index()] = sum;
        if sum.depth > self.depth_limit {
            self.too_deep = Some(self.b.module.types.structs[id].span);
        }
    }

    /// Whether numbers of this type may be computed with, and not only stored.
    #[inline]
    pub(super) fn has_arithmetic(&self, scalar: Scalar) -> bool {
        arithmetic_feature(scalar).is_none_or(|feature| self.has(feature))
    }

    /// Whether `ty` holds no number that may only be stored. If it does, reports that at `span`.
    #[inline]
    pub(super) fn require_arithmetic(&mut self, ty: TypeId, span: Span) -> bool {
        let holds = self.holds(ty);
        !holds.has(Holds::NARROW) || self.require_narrow_arithmetic(holds, ty, span)
    }

    fn require_narrow_arithmetic(&mut self, holds: Holds, ty: TypeId, span: Span) -> bool {
        for (kind, feature) in
            [(Holds::INT8, Feature::Int8), (Holds::INT16, Feature::Int16), (Holds::FLOAT16, Feature::Float16)]
        {
            if holds.has(kind) && !self.has(feature) {
                let message = format!("`{}` can only be stored in a buffer and converted", self.type_name(ty));
                let help = self.dialect.how_to_get(feature);
                self.error(span, message).help(help);
                return false;
            }
        }
        true
    }
}

fn arithmetic_feature(scalar: Scalar) -> Option<Feature> {
    match scalar {
        Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 => None,
        Scalar::I8 | Scalar::U8 => Some(Feature::Int8),
        Scalar::I16 | Scalar::U16 => Some(Feature::Int16),
        Scalar::I64 | Scalar::U64 => Some(Feature::Int64),
        Scalar::BF16 => Some(Feature::BFloat16),
        Scalar::F8E4M3 => Some(Feature::FloatE4M3),
        Scalar::F8E5M2 => Some(Feature::FloatE5M2),
        Scalar::F16 => Some(Feature::Float16),
        Scalar::F64 => Some(Feature::Double),
    }
}
