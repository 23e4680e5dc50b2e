//! The language in which the table of built-in functions is written.

use spirv::{GlslStd450Op, GroupOperation, Op, StorageClass};

use super::texture::Sampling;
use crate::check::glsl::Checker;
use crate::check::glsl::stages::Stages;
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax::BinaryOp;
use crate::tree::ExprId;
use crate::types::{Scalar, Shape, Type, TypeId};

/// The types that the generic type of a signature ranges over.
#[derive(Clone, Copy)]
pub(super) struct Family {
    /// A bit for each [`Scalar`].
    scalars: u16,
    sizes: Sizes,
}

#[derive(Clone, Copy)]
pub(super) enum Sizes {
    /// Scalars and vectors.
    Any,
    Vectors,
    Exactly(u8),
    Matrices,
    Square,
}

impl Family {
    pub(super) const fn of(mut scalars: &[Scalar]) -> Self {
        let mut bits = 0;
        while let [scalar, rest @ ..] = scalars {
            bits |= 1 << *scalar as u16;
            scalars = rest;
        }
        Self { scalars: bits, sizes: Sizes::Any }
    }

    pub(super) const fn or(self, other: Self) -> Self {
        Self { scalars: self.scalars | other.scalars, ..self }
    }

    pub(super) const fn sized(self, sizes: Sizes) -> Self {
        Self { sizes, ..self }
    }

    #[inline(always)]
    pub(super) const fn is_empty(self) -> bool {
        self.scalars == 0
    }

    #[inline(always)]
    pub(super) const fn has_scalar(self, scalar: Scalar) -> bool {
        self.scalars >> scalar as u16 & 1 != 0
    }

    pub(super) fn describe_sizes(self) -> String {
        match self.sizes {
            Sizes::Any => "a scalar or vector".to_owned(),
            Sizes::Vectors => "a vector".to_owned(),
            Sizes::Exactly(size) => format!("a {size}-component vector"),
            Sizes::Matrices => "a matrix".to_owned(),
            Sizes::Square => "a square matrix".to_owned(),
        }
    }

    #[inline]
    pub(super) const fn has_size(self, shape: Shape) -> bool {
        match self.sizes {
            Sizes::Any => !shape.is_matrix(),
            Sizes::Vectors => shape.is_vector(),
            Sizes::Exactly(size) => shape.columns == 1 && shape.rows == size,
            Sizes::Matrices => shape.is_matrix(),
            Sizes::Square => shape.is_matrix() && shape.columns == shape.rows,
        }
    }
}

/// The type of a parameter or a result, in terms of the generic type.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Generic,
    Component,
    /// The generic type's size, with other components.
    Like(Scalar),
    Transposed,
    Exact(TypeId),
    Handle(Handle),
    /// `vec3[3]`
    Triangle,
}

#[derive(Clone, Copy)]
pub(super) enum Handle {
    AccelerationStructure,
    RayQuery,
    HitObject,
    AtomicCounter,
}

impl Handle {
    pub(super) fn ty(self) -> Type {
        [Type::AccelerationStructure, Type::RayQuery, Type::HitObject, Type::AtomicCounter][self as usize]
    }
}

/// What becomes of an argument.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    In,
    /// A scalar that stands for each component of the generic type.
    Splat,
    Out,
    /// The place itself is the operand.
    Pointer,
    Constant,
    /// A constant that is the location of a variable of one of these classes, which is the operand.
    Located([StorageClass; 2]),
    /// A constant `bool`, as an integer.
    Committed,
}

#[derive(Clone, Copy)]
pub(super) struct Param(pub(super) Form, pub(super) Mode);

impl Param {
    pub(super) const fn mode(self, mode: Mode) -> Self {
        Self(self.0, mode)
    }
}

/// A call whose arguments are checked.
pub(super) struct Call<'c> {
    pub(super) name: &'static str,
    pub(super) arguments: &'c mut Vec<ExprId>,
    /// Void for [`Action::Custom`] and its like, which work it out themselves.
    pub(super) result: TypeId,
    pub(super) span: Span,
}

pub(super) type Handler = fn(&mut Checker, &mut Call) -> ExprId;

/// What a call becomes. An array of three is for floats, signed integers and the rest.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Math([GlslStd450Op; 3]),
    Pure(Op),
    Effect(Op),
    /// An instruction of a vendor's extended set, by its number.
    Vendor(&'static str, u32),
    Operator(BinaryOp),
    Derivative(Op),
    /// An instruction on the subgroup.
    Group(Op),
    /// The fourth is for `bool`s.
    Reduce([Op; 4], GroupOperation),
    /// With its scope.
    Clock(u32),
    /// With its direction.
    QuadSwap(u32),
    /// An instruction that gives a pair, whose parts go to the result and the `out` arguments.
    Extended(Op),
    /// The scope of execution if any, the scope of memory, and the semantics.
    Barrier(Option<u32>, u32, u32),
    Counter(Op),
    Special(Handler),
    // These check their arguments themselves, which reach them as places where they are.
    Custom(Handler),
    Texture(Sampling),
    Atomic([Op; 3]),
    ImageAtomic([Op; 3]),
}

impl Action {
    #[inline]
    pub(super) fn checks_arguments(self) -> bool {
        matches!(self, Self::Custom(_) | Self::Texture(_) | Self::Atomic(_) | Self::ImageAtomic(_))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Signature {
    pub(super) family: Family,
    pub(super) result: Form,
    pub(super) parameters: &'static [Param],
    pub(super) action: Action,
    pub(super) feature: Feature,
    pub(super) stages: Stages,
    /// Whether the result is `highp` whatever the arguments are, though it has their type.
    pub(super) is_highp: bool,
}

impl Signature {
    pub(super) const fn needs(self, feature: Feature) -> Self {
        Self { feature, ..self }
    }

    pub(super) const fn highp(self) -> Self {
        Self { is_highp: true, ..self }
    }

    pub(super) const fn stages(self, stages: Stages) -> Self {
        Self { stages, ..self }
    }
}
