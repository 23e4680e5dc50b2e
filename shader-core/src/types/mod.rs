//! The types that both languages, the typed tree and the IR share. Equal types have equal [`TypeId`]s.
//!
//! A value's type carries no layout. The interface step makes a *laid-out twin* of each type that lies in a buffer:
//! its arrays have strides, its members have offsets, and its `bool`s are `uint`s.

mod constant;
mod foreign;
mod qualifiers;
mod scalar;

pub(crate) use constant::{ConstId, Constant, ConstantKind, Constants};
pub(crate) use foreign::{ForeignOperand, ForeignType};
pub(crate) use qualifiers::{Qualifiers, Traits};
pub use scalar::Scalar;

use std::hash::BuildHasher;

use spirv::{Dim, ImageFormat, StorageClass};

use crate::arena::{Arena, Id};
use crate::hash_index::HashIndex;
use crate::source::Span;
use crate::symbol::Symbol;

/// A type. The number of a scalar, vector or matrix type spells out its shape, so those need no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(u32);

const NUMERIC_TYPES: u32 = Scalar::ALL.len() as u32 * 16;
const FIRST_INTERNED: u32 = NUMERIC_TYPES + 2;

impl TypeId {
    pub(crate) const VOID: Self = Self(NUMERIC_TYPES);
    /// The type of what has already been reported as wrong. It fits anywhere, and never reaches the interface step.
    pub(crate) const ERROR: Self = Self(NUMERIC_TYPES + 1);
    pub(crate) const BOOL: Self = Self::scalar(Scalar::Bool);
    pub(crate) const I32: Self = Self::scalar(Scalar::I32);
    pub(crate) const U32: Self = Self::scalar(Scalar::U32);
    pub(crate) const U64: Self = Self::scalar(Scalar::U64);
    pub(crate) const F32: Self = Self::scalar(Scalar::F32);

    #[inline(always)]
    pub(crate) const fn scalar(scalar: Scalar) -> Self {
        Self(scalar as u32 * 16)
    }

    /// A vector of `size` components, which is the scalar itself for one.
    #[inline(always)]
    pub(crate) const fn vector(scalar: Scalar, size: u8) -> Self {
        Self(scalar as u32 * 16 + size as u32 - 1)
    }

    /// A matrix of floats, which is a vector for one column.
    #[inline(always)]
    pub(crate) const fn matrix(scalar: Scalar, columns: u8, rows: u8) -> Self {
        Self(scalar as u32 * 16 + (columns as u32 - 1) * 4 + rows as u32 - 1)
    }

    /// The shape of a scalar, vector or matrix.
    #[inline(always)]
    pub(crate) const fn shape(self) -> Option<Shape> {
        if self.0 >= NUMERIC_TYPES {
            return None;
        }
        let scalar = Scalar::ALL[self.0 as usize / 16];
        Some(Shape { scalar, columns: (self.0 as u8 >> 2 & 3) + 1, rows: (self.0 as u8 & 3) + 1 })
    }

    /// Type numbers are dense, so a vector serves as a map from them.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A scalar (one by one), a vector (one column) or a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) scalar: Scalar,
    pub(crate) columns: u8,
    pub(crate) rows: u8,
}

impl Shape {
    #[inline(always)]
    pub(crate) const fn ty(self) -> TypeId {
        TypeId::matrix(self.scalar, self.columns, self.rows)
    }

    /// The type of this shape with other components.
    #[inline(always)]
    pub(crate) const fn of(self, scalar: Scalar) -> TypeId {
        TypeId::matrix(scalar, self.columns, self.rows)
    }

    #[inline(always)]
    pub(crate) const fn column(self) -> TypeId {
        TypeId::vector(self.scalar, self.rows)
    }

    #[inline(always)]
    pub(crate) const fn components(self) -> u8 {
        self.columns * self.rows
    }

    /// Its name in GLSL.
    pub(crate) fn in_glsl(self) -> String {
        let (scalar, prefix) = self.scalar.in_glsl();
        match (self.columns, self.rows) {
            (1, 1) => scalar.into(),
            (1, rows) => format!("{prefix}vec{rows}"),
            (columns, rows) if columns == rows => format!("{prefix}mat{rows}"),
            (columns, rows) => format!("{prefix}mat{columns}x{rows}"),
        }
    }

    #[inline(always)]
    pub(crate) const fn is_scalar(self) -> bool {
        self.columns == 1 && self.rows == 1
    }

    #[inline(always)]
    pub(crate) const fn is_vector(self) -> bool {
        self.columns == 1 && self.rows > 1
    }

    #[inline(always)]
    pub(crate) const fn is_matrix(self) -> bool {
        self.columns > 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Error,
    Void,
    Scalar(Scalar),
    Vector(Scalar, u8),
    /// Always of floats, with at least two columns and rows.
    Matrix {
        scalar: Scalar,
        columns: u8,
        rows: u8,
    },
    /// `stride` is zero except in a laid-out twin.
    Array {
        element: TypeId,
        length: Length,
        stride: u32,
    },
    Struct(StructId),
    Image(Image),
    /// Comparison samplers are a type of their own in the languages, but not in SPIR-V.
    Sampler {
        comparison: bool,
    },
    SampledImage(Image),
    AccelerationStructure,
    RayQuery,
    HitObject,
    /// OpenGL's `atomic_uint`.
    AtomicCounter,
    /// The device address of a block. It names the block as declared, in laid-out twins too.
    Reference(StructId),
    /// In the typed tree, the texel that an atomic works on, or a buffer held as a value until it is legalised.
    Pointer(StorageClass, TypeId),
    /// The constants are the scope, the rows, the columns and the use.
    CooperativeMatrix(Scalar, [ConstId; 4]),
    /// A type that the source spells out as a SPIR-V instruction.
    Foreign(Id<ForeignType>),
    /// The type of a string literal, which only a few built-ins take.
    String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Length {
    Fixed(u32),
    /// An integer that depends on specialization constants.
    Specialized(ConstId),
    /// Not given. After checking, that is a runtime array.
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub(crate) texel: Scalar,
    pub(crate) dim: Dim,
    pub(crate) depth: bool,
    pub(crate) arrayed: bool,
    pub(crate) multisampled: bool,
    /// Read and written without a sampler. Subpass inputs are.
    pub(crate) storage: bool,
    pub(crate) format: ImageFormat,
}

impl Image {
    /// Whether its format is one that Vulkan has atomics for.
    pub(crate) fn allows_atomics(self) -> bool {
        use ImageFormat::*;
        matches!(self.format, R32i | R32ui | R32f | R64i | R64ui)
    }
}

/// The rules by which the members of a block are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// GLSL's `std140`.
    Std140,
    /// GLSL's `std430`.
    Std430,
    /// Every member is aligned to its scalar.
    Scalar,
    /// std140 with vectors aligned to their scalar unless they would straddle 16 bytes: DXC's for constant buffers.
    RelaxedStd140,
    /// std430 with the same change: DXC's for other buffers.
    RelaxedStd430,
    /// Direct3D's packing of constant buffers.
    DxConstant,
    /// Direct3D's packing of structured buffers.
    DxStructured,
    /// Unknown: the module was built elsewhere.
    Explicit,
}

pub(crate) type StructId = Id<Struct>;

/// A struct or a block. Two are the same type only if they are the same declaration.
#[derive(Clone, Debug)]
pub(crate) struct Struct {
    pub(crate) name: Symbol,
    /// The whole declaration.
    pub(crate) span: Span,
    pub(crate) members: Vec<Member>,
    /// Whether it is an interface block, which SPIR-V decorates as `Block`.
    pub(crate) is_block: bool,
    /// The rules for a block that lies in memory; in a twin, the rules that it was laid out by.
    pub(crate) layout: Option<Layout>,
    /// For the block behind a [`Type::Reference`], the alignment that its address is promised to have.
    pub(crate) reference_align: Option<u32>,
    /// For the block behind a [`Type::Reference`], its laid-out twin, from the interface step on.
    pub(crate) reference_twin: Option<StructId>,
    /// For a laid-out twin, the struct that it was made from. Members correspond by position.
    pub(crate) twin_of: Option<StructId>,
}

impl Struct {
    /// A plain struct.
    pub(crate) fn new(name: Symbol, span: Span, members: Vec<Member>) -> Self {
        Self {
            name,
            span,
            members,
            is_block: false,
            layout: None,
            reference_align: None,
            reference_twin: None,
            twin_of: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) name: Symbol,
    /// The member's declaration, from its qualifiers to its name or array size.
    pub(crate) span: Span,
    pub(crate) ty: TypeId,
    pub(crate) qualifiers: Qualifiers,
}

/// The types of one shader.
#[derive(Debug)]
pub(crate) struct Types {
    interned: Vec<Type>,
    index: HashIndex,
    pub(crate) structs: Arena<Struct>,
    pub(crate) foreign: Arena<ForeignType>,
    pairs: Vec<([TypeId; 2], TypeId)>,
}

impl Default for Types {
    fn default() -> Self {
        Self {
            interned: Vec::with_capacity(32),
            index: HashIndex::with_capacity(32),
            structs: Arena::default(),
            foreign: Arena::default(),
            pairs: Vec::new(),
        }
    }
}

impl Types {
    #[inline]
    pub(crate) fn get(&self, id: TypeId) -> Type {
        match id.shape() {
            Some(Shape { scalar, columns: 1, rows: 1 }) => Type::Scalar(scalar),
            Some(Shape { scalar, columns: 1, rows }) => Type::Vector(scalar, rows),
            Some(Shape { scalar, columns, rows }) => Type::Matrix { scalar, columns, rows },
            None if id.0 >= FIRST_INTERNED => self.interned.as_slice()[(id.0 - FIRST_INTERNED) as usize],
            None if id == TypeId::VOID => Type::Void,
            None => Type::Error,
        }
    }

    pub(crate) fn intern(&mut self, ty: Type) -> TypeId {
        match ty {
            Type::Error => TypeId::ERROR,
            Type::Void => TypeId::VOID,
            Type::Scalar(scalar) => TypeId::scalar(scalar),
            Type::Vector(scalar, size) => TypeId::vector(scalar, size),
            Type::Matrix { scalar, columns, rows } => TypeId::matrix(scalar, columns, rows),
            _ => {
                let hash = rustc_hash::FxBuildHasher.hash_one(ty) as u32;
                let position = self.index.find(hash, |position| self.interned[position] == ty).unwrap_or_else(|| {
                    self.index.insert(hash, self.interned.len());
                    self.interned.push(ty);
                    self.interned.len() - 1
                });
                TypeId(FIRST_INTERNED + position as u32)
            }
        }
    }

    /// One more than the greatest [`TypeId::index`].
    pub(crate) fn len(&self) -> usize {
        FIRST_INTERNED as usize + self.interned.len()
    }

    /// An array without layout.
    pub(crate) fn array(&mut self, element: TypeId, length: Length) -> TypeId {
        self.intern(Type::Array { element, length, stride: 0 })
    }

    pub(crate) fn add_struct(&mut self, declared: Struct) -> TypeId {
        let id = self.structs.push(declared);
        self.intern(Type::Struct(id))
    }

    /// The nameless struct in which an instruction returns two results.
    pub(crate) fn pair(&mut self, parts: [TypeId; 2]) -> TypeId {
        if let Some(&(_, known)) = self.pairs.iter().find(|pair| pair.0 == parts) {
            return known;
        }
        let member = |ty| Member { name: Symbol::EMPTY, span: Span::NONE, ty, qualifiers: Qualifiers::default() };
        let pair = self.add_struct(Struct::new(Symbol::EMPTY, Span::NONE, parts.map(member).to_vec()));
        self.pairs.push((parts, pair));
        pair
    }

    /// The type under all of `ty`'s array dimensions.
    pub(crate) fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array { element, .. } = self.get(ty) {
            ty = element;
        }
        ty
    }

    /// `ty` with `innermost` under its array dimensions, which get no strides.
    pub(crate) fn with_innermost(&mut self, ty: TypeId, innermost: TypeId) -> TypeId {
        let Type::Array { element, length, .. } = self.get(ty) else { return innermost };
        let element = self.with_innermost(element, innermost);
        self.array(element, length)
    }

    /// The type of the component, column, element or member at `position`.
    pub(crate) fn part(&self, ty: TypeId, position: u32) -> TypeId {
        match self.get(ty) {
            Type::Vector(scalar, _) | Type::CooperativeMatrix(scalar, _) => TypeId::scalar(scalar),
            Type::Matrix { scalar, rows, .. } => TypeId::vector(scalar, rows),
            Type::Array { element, .. } => element,
            Type::Struct(id) => self.structs[id].members[position as usize].ty,
            _ => TypeId::ERROR,
        }
    }

    /// How many components, columns, elements or members a composite has, if that is fixed.
    pub(crate) fn part_count(&self, ty: TypeId) -> Option<u32> {
        match self.get(ty) {
            Type::Vector(_, count) | Type::Matrix { columns: count, .. } => Some(count.into()),
            Type::Array { length: Length::Fixed(count), .. } => Some(count),
            Type::Struct(id) => Some(self.structs[id].members.len() as u32),
            _ => None,
        }
    }
}
