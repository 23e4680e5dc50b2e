//! Types as HLSL knows them, and the shared types that stand for them in the tree.
//!
//! A matrix of R rows and C columns is SPIR-V's matrix of R columns, its transpose, so that indexing needs no change.
//! One with a single row or column is a vector, and one that is not of floats is an array of its rows.

use rustc_hash::FxHashMap;
use spirv::ImageFormat;

use super::Checker;
use super::declare::{Enum, Record};
use super::image::image;
use super::inline_spirv::InlineType;
use super::template::Argument;
use crate::arena::{Arena, Id};
use crate::syntax::hlsl::{Base, BuiltInType, Class, Inline, Numeric, Rank};
use crate::types::{Length, Scalar, Traits, Type, TypeId};

/// A type of the source. The number of a scalar, vector or matrix spells it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ty(u32);

const BASES: [(Base, Scalar); 18] = [
    (Base::Bool, Scalar::Bool),
    (Base::LiteralInt, Scalar::I32),
    (Base::Min12Int, Scalar::I32),
    (Base::Min16Int, Scalar::I32),
    (Base::Int16, Scalar::I16),
    (Base::Min16Uint, Scalar::U32),
    (Base::Uint16, Scalar::U16),
    (Base::Int, Scalar::I32),
    (Base::Uint, Scalar::U32),
    (Base::Int64, Scalar::I64),
    (Base::Uint64, Scalar::U64),
    (Base::LiteralFloat, Scalar::F32),
    (Base::Min10Float, Scalar::F32),
    (Base::Min16Float, Scalar::F32),
    (Base::Float16, Scalar::F16),
    (Base::Half, Scalar::F32),
    (Base::Float, Scalar::F32),
    (Base::Double, Scalar::F64),
];
static BASE_TABLE: [(Base, Scalar); 18] = BASES;
const NUMERIC_TYPES: u32 = BASES.len() as u32 * 64;
const FIRST_INTERNED: u32 = NUMERIC_TYPES + 4;

impl Ty {
    pub(super) const VOID: Self = Self(NUMERIC_TYPES);
    pub(super) const ERROR: Self = Self(NUMERIC_TYPES + 1);
    pub(super) const STRING: Self = Self(NUMERIC_TYPES + 2);
    /// A descriptor heap, an element of one, or `texture.mips`: what only one operation applies to.
    pub(super) const INCOMPLETE: Self = Self(NUMERIC_TYPES + 3);
    pub(super) const BOOL: Self = Self::scalar(Base::Bool);
    pub(super) const INT: Self = Self::scalar(Base::Int);
    pub(super) const UINT: Self = Self::scalar(Base::Uint);
    pub(super) const UINT64: Self = Self::scalar(Base::Uint64);
    pub(super) const FLOAT: Self = Self::scalar(Base::Float);

    #[inline(always)]
    pub(super) const fn scalar(base: Base) -> Self {
        Self(base as u32 * 64)
    }

    #[inline(always)]
    pub(super) const fn vector(base: Base, size: u8) -> Self {
        Self(base as u32 * 64 + 16 + size as u32 - 1)
    }

    /// A vector, or a scalar for one component.
    #[inline(always)]
    pub(super) const fn sized(base: Base, size: u8) -> Self {
        if size == 1 { Self::scalar(base) } else { Self::vector(base, size) }
    }

    #[inline(always)]
    pub(super) const fn matrix(base: Base, rows: u8, columns: u8) -> Self {
        Self(base as u32 * 64 + 32 + (rows as u32 - 1) * 4 + columns as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn numeric(self) -> Option<Numeric> {
        if self.0 >= NUMERIC_TYPES {
            return None;
        }
        let rank = [Rank::Scalar, Rank::Vector, Rank::Matrix, Rank::Matrix][self.0 as usize >> 4 & 3];
        let (rows, columns) = ((self.0 as u8 >> 2 & 3) + 1, (self.0 as u8 & 3) + 1);
        Some(Numeric { base: BASE_TABLE[self.0 as usize / 64].0, rank, rows, columns })
    }

    #[inline(always)]
    pub(super) const fn is(self, other: Self) -> bool {
        self.0 == other.0
    }

    #[inline(always)]
    pub(super) const fn is_error(self) -> bool {
        self.0 == Self::ERROR.0
    }
}

impl Base {
    #[inline(always)]
    pub(super) fn scalar(self) -> Scalar {
        BASE_TABLE[self as usize].1
    }

    #[inline(always)]
    pub(super) const fn is(self, other: Self) -> bool {
        self as u8 == other as u8
    }

    #[inline(always)]
    pub(super) const fn is_float(self) -> bool {
        self as u8 >= Self::LiteralFloat as u8
    }

    #[inline(always)]
    pub(super) const fn is_integer(self) -> bool {
        !self.is_float() && !self.is(Self::Bool)
    }

    #[inline(always)]
    pub(super) const fn is_literal(self) -> bool {
        matches!(self, Self::LiteralInt | Self::LiteralFloat)
    }

    #[inline(always)]
    pub(super) const fn is_relaxed(self) -> bool {
        matches!(self, Self::Min12Int | Self::Min16Int | Self::Min16Uint | Self::Min10Float | Self::Min16Float)
    }

    /// The type in which operands of these two meet.
    #[inline(always)]
    pub(super) const fn common(self, other: Self) -> Self {
        let (low, high) = if (self as u8) < other as u8 { (self, other) } else { (other, self) };
        match high {
            Self::LiteralInt if !low.is_literal() => Self::Int,
            Self::LiteralFloat if !low.is_literal() => Self::Float,
            _ => high,
        }
    }

    /// What a literal becomes when nothing else decides.
    #[inline(always)]
    pub(super) const fn concrete(self) -> Self {
        match self {
            Self::LiteralInt => Self::Int,
            Self::LiteralFloat => Self::Float,
            _ => self,
        }
    }
}

impl Numeric {
    #[inline(always)]
    pub(super) const fn ty(self) -> Ty {
        self.of(self.base)
    }

    /// The type of this shape with other components.
    #[inline(always)]
    pub(super) const fn of(self, base: Base) -> Ty {
        Ty(base as u32 * 64 + self.rank as u32 * 16 + (self.rows as u32 - 1) * 4 + self.columns as u32 - 1)
    }

    #[inline(always)]
    pub(super) const fn count(self) -> u8 {
        self.rows * self.columns
    }

    /// Whether it has several rows and several columns, and so is no vector in the tree.
    #[inline(always)]
    pub(super) const fn is_grid(self) -> bool {
        self.rows > 1 && self.columns > 1
    }

    #[inline(always)]
    pub(super) const fn is_matrix(self) -> bool {
        matches!(self.rank, Rank::Matrix)
    }

    /// The vector or scalar that stands for one row of a grid, or for all of anything else.
    #[inline(always)]
    pub(super) fn line(self) -> TypeId {
        TypeId::vector(self.base.scalar(), if self.is_grid() { self.columns } else { self.count() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// Told apart by the [`Ty`] itself.
    Simple,
    Array(Ty, Length),
    Record(Id<Record>),
    Enum(Id<Enum>),
    Object(Object),
    Inline(Id<InlineType>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Object {
    pub(super) class: Class,
    pub(super) element: Ty,
    /// The points of a patch, the flags of a ray query, the samples of a texture, or the alignment of a pointer.
    pub(super) number: u32,
    /// What `vk::image_format` says.
    pub(super) format: Option<ImageFormat>,
    /// Whether the elements are `row_major` matrices.
    pub(super) row_major: bool,
}

impl Object {
    pub(super) fn new(class: Class, element: Ty) -> Self {
        Self { class, element, number: 0, format: None, row_major: false }
    }

    /// Whether a descriptor stands for it.
    pub(super) fn is_resource(self) -> bool {
        use Class::*;
        !self.is_stream() && !matches!(self.class, RayQuery | InputPatch | OutputPatch | BufferPointer)
    }

    pub(super) fn is_stream(self) -> bool {
        matches!(self.class, Class::PointStream | Class::LineStream | Class::TriangleStream)
    }
}

/// What a type holds, at any depth.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contents {
    /// The scalars and objects in it, up to `u64::MAX`.
    pub(super) leaves: u64,
    pub(super) depth: u32,
    pub(super) has_resources: bool,
    /// Whether it has a ray query or a stream, which cannot be copied.
    pub(super) has_state: bool,
    /// Whether it has a pointer or a type spelled out in SPIR-V.
    pub(super) has_non_numbers: bool,
}

impl Contents {
    /// Adds a member.
    pub(super) fn include(&mut self, member: Self) {
        self.leaves = self.leaves.saturating_add(member.leaves);
        self.depth = self.depth.max(member.depth + 1);
        self.has_resources |= member.has_resources;
        self.has_state |= member.has_state;
        self.has_non_numbers |= member.has_non_numbers;
    }

    /// Whether it can lie in memory that others see.
    pub(super) fn is_data(self) -> bool {
        !self.has_resources && !self.has_state
    }

    /// Whether it is nothing but numbers.
    pub(super) fn is_plain(self) -> bool {
        self.is_data() && !self.has_non_numbers
    }
}

#[derive(Default)]
pub(super) struct SourceTypes {
    interned: Vec<(Kind, TypeId)>,
    index: FxHashMap<Kind, Ty>,
    pub(super) records: Arena<Record>,
    pub(super) enums: Arena<Enum>,
    pub(super) inline: Arena<InlineType>,
    pub(super) inline_index: FxHashMap<(Inline, Vec<Argument>), Ty>,
    pub(super) built_in_records: Vec<(BuiltInType, Ty)>,
}

impl Checker<'_> {
    #[inline(always)]
    pub(super) fn kind(&self, ty: Ty) -> Kind {
        if ty.0 < FIRST_INTERNED {
            Kind::Simple
        } else {
            self.types.interned.as_slice()[(ty.0 - FIRST_INTERNED) as usize].0
        }
    }

    #[inline]
    pub(super) fn object(&self, ty: Ty) -> Option<Object> {
        if let Kind::Object(object) = self.kind(ty) { Some(object) } else { None }
    }

    /// A new type, for which `lowered` stands in the tree.
    pub(super) fn add_type(&mut self, kind: Kind, lowered: TypeId) -> Ty {
        self.types.interned.push((kind, lowered));
        Ty(FIRST_INTERNED + self.types.interned.len() as u32 - 1)
    }

    pub(super) fn array_type(&mut self, element: Ty, length: Length) -> Ty {
        if element.is_error() {
            return element;
        }
        self.interned_type(Kind::Array(element, length), |checker| {
            let element = checker.lower(element);
            checker.b.module.types.array(element, length)
        })
    }

    pub(super) fn object_type(&mut self, object: Object) -> Ty {
        self.interned_type(Kind::Object(object), |checker| checker.lower_object(object))
    }

    fn interned_type(&mut self, kind: Kind, lower: impl FnOnce(&mut Self) -> TypeId) -> Ty {
        if let Some(&known) = self.types.index.get(&kind) {
            return known;
        }
        let lowered = lower(self);
        let ty = self.add_type(kind, lowered);
        self.types.index.insert(kind, ty);
        ty
    }

    /// The type that stands for `ty` in the tree.
    #[inline]
    pub(super) fn lower(&mut self, ty: Ty) -> TypeId {
        match ty.numeric() {
            Some(numeric) if !numeric.is_grid() => numeric.line(),
            Some(Numeric { base, rows, columns, .. }) if base.is_float() => {
                TypeId::matrix(base.scalar(), rows, columns)
            }
            Some(numeric) => self.b.module.types.array(numeric.line(), Length::Fixed(numeric.rows.into())),
            None if ty.0 >= FIRST_INTERNED => self.types.interned.as_slice()[(ty.0 - FIRST_INTERNED) as usize].1,
            None if ty.is(Ty::VOID) => TypeId::VOID,
            None if ty.is(Ty::STRING) => self.b.module.types.intern(Type::String),
            None => TypeId::ERROR,
        }
    }

    fn lower_object(&mut self, object: Object) -> TypeId {
        let ty = match object.class {
            Class::Texture(texture) if texture.combined => {
                Type::SampledImage(image(texture, object, &self.options.hlsl))
            }
            Class::Texture(texture) => Type::Image(image(texture, object, &self.options.hlsl)),
            // One type for both, as in SPIR-V.
            Class::Sampler | Class::ComparisonSampler => Type::Sampler { comparison: false },
            Class::AccelerationStructure => Type::AccelerationStructure,
            Class::RayQuery => Type::RayQuery,
            Class::Structured(_) | Class::Bytes(_) => return self.buffer_handle(object),
            Class::BufferPointer => Type::Reference(self.block(object)),
            // It never changes, so a copy of its contents serves as its value.
            Class::ConstantBuffer | Class::TextureBuffer => return self.lower(object.element),
            Class::InputPatch | Class::OutputPatch => {
                Type::Array { element: self.lower(object.element), length: Length::Fixed(object.number), stride: 0 }
            }
            Class::PointStream | Class::LineStream | Class::TriangleStream => Type::Void,
        };
        self.b.module.types.intern(ty)
    }

    /// The type under all of `ty`'s array dimensions.
    #[inline]
    pub(super) fn innermost(&self, mut ty: Ty) -> Ty {
        while let Kind::Array(element, _) = self.kind(ty) {
            ty = element;
        }
        ty
    }

    /// `ty` with another type under its array dimensions.
    pub(super) fn with_innermost(&mut self, ty: Ty, innermost: Ty) -> Ty {
        let Kind::Array(element, length) = self.kind(ty) else { return innermost };
        let element = self.with_innermost(element, innermost);
        self.array_type(element, length)
    }

    /// The shape of a scalar, vector or matrix, or that of the integer under an enum.
    #[inline(always)]
    pub(super) fn arithmetic(&self, ty: Ty) -> Option<Numeric> {
        match ty.numeric() {
            None => match self.kind(ty) {
                Kind::Enum(id) => Ty::scalar(self.types.enums[id].base).numeric(),
                _ => None,
            },
            numeric => numeric,
        }
    }

    pub(super) fn contents(&self, ty: Ty) -> Contents {
        let leaf = Contents { leaves: 1, ..Contents::default() };
        match self.kind(ty) {
            Kind::Simple => Contents { leaves: ty.numeric().map_or(1, |numeric| numeric.count().into()), ..leaf },
            Kind::Enum(_) => leaf,
            Kind::Inline(id) => Contents { has_non_numbers: true, depth: self.types.inline[id].depth, ..leaf },
            Kind::Record(id) => self.types.records[id].contents,
            Kind::Array(element, length) => {
                let (each, count) = (self.contents(element), if let Length::Fixed(count) = length { count } else { 0 });
                Contents { leaves: each.leaves.saturating_mul(count.into()), depth: each.depth + 1, ..each }
            }
            Kind::Object(object) => Contents {
                has_resources: object.is_resource(),
                has_state: object.is_stream() || object.class == Class::RayQuery,
                has_non_numbers: object.class == Class::BufferPointer,
                depth: self.contents(object.element).depth + 1,
                ..leaf
            },
        }
    }

    /// Whether what has type `ty` may be computed with less precision, as a trait.
    #[inline]
    pub(super) fn precision(&self, ty: Ty) -> Traits {
        let numeric = match self.kind(self.innermost(ty)) {
            Kind::Object(Object { class: Class::Texture(_), element, .. }) => element.numeric(),
            _ => self.innermost(ty).numeric(),
        };
        if matches!(numeric, Some(numeric) if numeric.base.is_relaxed()) {
            Traits::RELAXED_PRECISION
        } else {
            Traits::NONE
        }
    }
}
