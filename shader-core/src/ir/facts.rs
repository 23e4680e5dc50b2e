//! What a type holds at any depth, worked out once for each type.

use crate::flags::flags;
use crate::types::{Length, Scalar, Type, TypeId, Types};

flags! {
    Contents: u16 {
        BOOL = 0,
        INT8 = 1,
        INT16 = 2,
        FLOAT16 = 3,
        BFLOAT16 = 4,
        /// A 64-bit number or a buffer reference.
        EIGHT_BYTES = 5,
        FOUR_BYTES = 6,
        /// An image, a sampler, an acceleration structure, an atomic counter or a logical pointer.
        OPAQUE = 7,
        /// A ray query or a hit object.
        RAY_STATE = 8,
        REFERENCE = 9,
        COOPERATIVE_MATRIX = 10,
        FLOAT8 = 11,
    }
}

impl Contents {
    pub(crate) const ONE_BYTE: Self = Self::INT8.with(Self::FLOAT8);
    pub(crate) const TWO_BYTES: Self = Self::INT16.with(Self::FLOAT16).with(Self::BFLOAT16);
    /// The numbers that a device may be able to store without being able to compute with them.
    pub(crate) const NARROW: Self = Self::INT8.with(Self::INT16).with(Self::FLOAT16);

    #[inline(always)]
    pub(crate) const fn of(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool => Self::BOOL,
            Scalar::I8 | Scalar::U8 => Self::INT8,
            Scalar::I16 | Scalar::U16 => Self::INT16,
            Scalar::F16 => Self::FLOAT16,
            Scalar::BF16 => Self::BFLOAT16,
            Scalar::F8E4M3 | Scalar::F8E5M2 => Self::FLOAT8,
            Scalar::I32 | Scalar::U32 | Scalar::F32 => Self::FOUR_BYTES,
            Scalar::I64 | Scalar::U64 | Scalar::F64 => Self::EIGHT_BYTES,
        }
    }

    /// The bytes of the widest scalar.
    pub(crate) const fn widest_scalar(self) -> u32 {
        match self {
            _ if self.has(Self::EIGHT_BYTES) => 8,
            _ if self.has(Self::FOUR_BYTES.with(Self::BOOL)) => 4,
            _ if self.has(Self::TWO_BYTES) => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub(crate) contents: Contents,
    /// How many structs lie within each other.
    pub(crate) struct_depth: u16,
    /// How many values that are neither arrays nor structs it is made of; `u32::MAX` if that is more or not fixed.
    pub(crate) leaves: u32,
}

impl Facts {
    #[inline(always)]
    const fn leaf(contents: Contents) -> Self {
        Self { contents, struct_depth: 0, leaves: 1 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct TypeFacts {
    /// By the distance of a type from void, under which lie only numbers.
    known: Vec<Option<Facts>>,
}

impl TypeFacts {
    #[inline]
    pub(crate) fn of(&mut self, types: &Types, ty: TypeId) -> Facts {
        match ty.shape() {
            Some(shape) => Facts::leaf(Contents::of(shape.scalar)),
            None => self.of_other(types, ty),
        }
    }

    fn of_other(&mut self, types: &Types, ty: TypeId) -> Facts {
        let slot = ty.index() - TypeId::VOID.index();
        if let Some(&Some(known)) = self.known.get(slot) {
            return known;
        }
        let facts = match types.get(ty) {
            Type::Array { element, length, .. } => {
                let element = self.of(types, element);
                let count = if let Length::Fixed(count) = length { count } else { u32::MAX };
                Facts { leaves: element.leaves.saturating_mul(count), ..element }
            }
            Type::Struct(id) => {
                let mut all = Facts { contents: Contents::NONE, struct_depth: 1, leaves: 0 };
                for member in &types.structs[id].members {
                    let member = self.of(types, member.ty);
                    all.contents.insert(member.contents);
                    all.struct_depth = all.struct_depth.max(member.struct_depth.saturating_add(1));
                    all.leaves = all.leaves.saturating_add(member.leaves);
                }
                Facts { leaves: all.leaves.max(1), ..all }
            }
            Type::Reference(_) | Type::Pointer(spirv::StorageClass::PhysicalStorageBuffer, _) => {
                Facts::leaf(Contents::REFERENCE.with(Contents::EIGHT_BYTES))
            }
            Type::Image(_)
            | Type::Sampler { .. }
            | Type::SampledImage(_)
            | Type::AccelerationStructure
            | Type::AtomicCounter
            | Type::Pointer(..) => Facts::leaf(Contents::OPAQUE),
            Type::RayQuery | Type::HitObject => Facts::leaf(Contents::RAY_STATE),
            Type::CooperativeMatrix(scalar, _) => Facts::leaf(Contents::of(scalar).with(Contents::COOPERATIVE_MATRIX)),
            _ => Facts::leaf(Contents::NONE),
        };
        if self.known.len() <= slot {
            self.known.resize(slot + 16, None);
        }
        self.known[slot] = Some(facts);
        facts
    }
}

impl crate::types::Traits {
    /// `coherent` in any scope.
    pub(crate) const ANY_COHERENT: Self = Self::COHERENT
        .with(Self::DEVICE_COHERENT)
        .with(Self::QUEUE_FAMILY_COHERENT)
        .with(Self::WORKGROUP_COHERENT)
        .with(Self::SUBGROUP_COHERENT)
        .with(Self::SHADER_CALL_COHERENT);
}
