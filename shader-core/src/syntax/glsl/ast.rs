//! GLSL's types and declarations.

use super::{BuiltInType, QualifierWord, SpirvWord};
use crate::arena::{Arena, Id, List, Lists};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::{Attribute, ExprId, Name, StmtId};

/// What GLSL adds to the shared [`Ast`](crate::syntax::Ast).
#[derive(Debug, Default)]
pub(crate) struct Declarations {
    /// The declarations outside functions.
    pub(crate) items: Vec<Id<Declaration>>,
    pub(crate) function_count: usize,
    /// By symbol, whether some expression holds the name.
    pub(crate) is_mentioned: Vec<bool>,
    /// `StmtKind::Own` is a position here.
    pub(crate) all: Arena<Declaration>,
    /// `ExprKind::Own` is a position here.
    pub(crate) constructors: Arena<Constructor>,
    pub(crate) types: Arena<TypeSpec>,
    pub(crate) qualifiers: Lists<Qualifier>,
    pub(crate) dimensions: Lists<Dimension>,
    pub(crate) declarators: Lists<Declarator>,
    pub(crate) members: Lists<Variables>,
    pub(crate) parameters: Lists<Parameter>,
    pub(crate) spirv_arguments: Lists<SpirvArgument>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Declaration {
    Variables(Variables),
    Function(Function),
    Block(Block),
    /// Qualifiers alone, as in `layout(triangles) in;`.
    Defaults(List<Qualifier>),
    /// Qualifiers for names, as in `invariant gl_Position;`.
    Requalify(List<Qualifier>, List<Declarator>),
    Precision(QualifierWord, TypeSpec),
    /// A statement that is one word, such as `demote`.
    Jump(Jump),
    /// The place from which the preprocessor's directives up to this position are in force.
    Directives(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Jump {
    Demote,
    TerminateInvocation,
    IgnoreIntersection,
    TerminateRay,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variables {
    pub(crate) qualifiers: List<Qualifier>,
    pub(crate) ty: TypeSpec,
    pub(crate) declarators: List<Declarator>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declarator {
    pub(crate) name: Name,
    pub(crate) dimensions: List<Dimension>,
    pub(crate) initializer: Option<ExprId>,
    /// From the start of the declaration to the end of this declarator.
    pub(crate) span: Span,
}

/// `[size]` or `[]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dimension {
    pub(crate) size: Option<ExprId>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub(crate) qualifiers: List<Qualifier>,
    pub(crate) result: TypeSpec,
    pub(crate) name: Name,
    pub(crate) parameters: List<Parameter>,
    /// Those before the declaration, and those after the parameters.
    pub(crate) attributes: [List<Attribute>; 2],
    pub(crate) body: Option<(List<StmtId>, Span)>,
    pub(crate) body_tokens: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    pub(crate) qualifiers: List<Qualifier>,
    pub(crate) ty: TypeSpec,
    /// Its name may be empty.
    pub(crate) declarator: Declarator,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(crate) qualifiers: List<Qualifier>,
    pub(crate) name: Name,
    pub(crate) members: List<Variables>,
    pub(crate) instance: Option<Declarator>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TypeSpec {
    pub(crate) kind: TypeKind,
    pub(crate) dimensions: List<Dimension>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TypeKind {
    Error,
    BuiltIn(BuiltInType),
    Named(Symbol),
    /// Its name may be empty.
    Struct(Name, List<Variables>),
    CooperativeMatrix(Id<TypeSpec>, List<ExprId>),
    Spirv(List<SpirvArgument>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Qualifier {
    pub(crate) kind: QualifierKind,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum QualifierKind {
    Word(QualifierWord),
    /// One item of a `layout(…)`.
    Layout(Symbol, Option<ExprId>),
    Spirv(SpirvWord, List<SpirvArgument>),
}

/// An argument of one of the `spirv_…` words.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SpirvArgument {
    /// `id = 1` or `capabilities = [1, 2]`.
    Named(Name, List<ExprId>),
    Value(ExprId),
    /// `spirv_id value`.
    Id(ExprId),
    Type(TypeSpec),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Constructor {
    /// `None` for `nonuniformEXT(…)`.
    pub(crate) ty: Option<TypeSpec>,
    pub(crate) arguments: List<ExprId>,
}
