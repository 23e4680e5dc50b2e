//! The intermediate representation: SSA with structured control flow, whose operations are SPIR-V's.
//!
//! A [`Function`] keeps its instructions in an arena and their order in [`Function::body`]. An instruction is its own
//! result. A pass is a sweep that builds a new `body`; what it leaves out is gone. Types, constants and globals are
//! those of the typed tree.
//!
//! # Control flow
//!
//! Markers in the body bracket *regions*, and each region ends in exactly one terminator, with nothing after it:
//!
//! ```text
//! function = Parameter* region
//! region   = (instruction | if | loop | switch)* terminator
//! if       = If region Else region End Argument*
//! loop     = Loop Argument* region Continuing Argument* region End Argument*
//! switch   = Switch (Case Argument* region)+ End Argument*
//! ```
//!
//! There are no phis. Where paths meet, the [`Kind::Argument`]s after the marker receive, by position, the operands
//! of whatever led there:
//!
//! | from | to |
//! | --- | --- |
//! | [`Kind::Join`] | the `End` of the `If` whose arm it ends |
//! | [`Kind::Loop`], [`Kind::Repeat`] | the start of the loop |
//! | [`Kind::Continue`] | the `Continuing` of the innermost loop |
//! | [`Kind::BreakLoop`], [`Kind::Repeat`] | the `End` of the innermost loop |
//! | [`Kind::Case`], [`Kind::FallThrough`] | the start of a case |
//! | [`Kind::BreakSwitch`] | the `End` of the innermost switch, with no loop in between |
//!
//! The region after `Continuing` ends in `Repeat`, and no other terminator leaves it. A result may be used wherever
//! its definition dominates, as in SPIR-V, so also after the construct that holds it. Code after an `End`, `Case` or
//! `Continuing` that nothing leads to is allowed; it follows the grammar, and is never emitted.
//!
//! # Memory
//!
//! A pointer has a [`Type::Pointer`](crate::types::Type::Pointer), except that a buffer reference keeps its
//! `Reference` type and points to the block's `reference_twin`. Lowering has spelled out all that follows from
//! layouts and the memory model: a `Load` gives exactly the type that its pointer points to, laid-out twins
//! included, and memory and image operands are in place. A `Function` or `Private` variable is reached only through
//! `AccessChain`s from it. A pointer argument of a call is a whole variable, a parameter, an address in a buffer
//! reference, or an element of an array of opaque resources.
//!
//! # Legal code
//!
//! Lowering sets [`Function::needs_legalizing`] where opaque values or logical pointers are treated as data: held in
//! a `Function` or `Private` variable, put in a composite, returned, chosen by an `Argument`, or, for pointers and
//! aggregates, passed by value. Until that is cured the type of such a value may differ from that of the variable
//! or parameter that holds it, in image format or in layout, and the image of an `ImageTexelPointer` may be a
//! variable that holds a copy; it stands for the pointer that the copy was loaded from. It is also set where a
//! [`variable_operand`] has yet to become a constant.
//!
//! # What the emitter does
//!
//! Passes need not: it emits only the functions, globals, types and constants that reachable code names, hoists
//! variables, repeats each `SampledImage` in the block of its user, folds an `If` with an empty arm or a bare jump
//! into one branch, and carries [`InstFlags::NON_UNIFORM`] forward to the descriptors that are selected by it.

mod class;
mod facts;
mod function;
mod provenance;

pub(crate) use class::{OpClass, variable_operand, widening};
pub(crate) use facts::{Contents, Facts, TypeFacts};
pub(crate) use function::*;
pub(crate) use provenance::*;

use spirv::{ExecutionMode, SourceLanguage};

use crate::Stage;
use crate::arena::{Arena, Id};
use crate::symbol::Symbol;
use crate::tree::{Foreign, Global, NamedConstant};
use crate::types::{ConstId, Constants, TypeId, Types};

pub(crate) type FunctionId = Id<Function>;

#[derive(Debug, Default)]
pub(crate) struct Module {
    pub(crate) types: Types,
    pub(crate) constants: Constants,
    /// Those of the tree, then the tables that lowering makes of constants that are indexed dynamically. A table is
    /// `Private` and [`READ_ONLY`](crate::types::Traits::READ_ONLY), and always holds its initializer.
    pub(crate) globals: Arena<Global>,
    /// In no particular order. There is no recursion.
    pub(crate) functions: Arena<Function>,
    pub(crate) entry_points: Vec<EntryPoint>,
    pub(crate) named_constants: Vec<NamedConstant>,
    pub(crate) source_language: Option<(SourceLanguage, u32)>,
    pub(crate) vulkan_memory_model: bool,
    pub(crate) storage_buffer_class: bool,
    /// Whether any instruction has been [`InstFlags::NON_UNIFORM`].
    pub(crate) has_non_uniform: bool,
    pub(crate) foreign: Foreign,
    pub(crate) source_variables: Arena<SourceVariable>,
    /// Empty unless source-level debug information is asked for.
    pub(crate) scopes: Arena<Scope>,
    pub(crate) facts: TypeFacts,
}

impl Module {
    pub(crate) fn needs_legalizing(&self) -> bool {
        self.functions.items().iter().any(|function| function.needs_legalizing)
    }

    /// Whether `ty` is or holds a *handle*: an opaque value or a logical pointer, which SPIR-V does not treat as data.
    #[inline]
    pub(crate) fn has_handles(&mut self, ty: TypeId) -> bool {
        ty.index() > TypeId::VOID.index() && self.facts.of(&self.types, ty).contents.has(Contents::OPAQUE)
    }

    /// The type of an operand of `function`. It is void for one that is no value.
    pub(crate) fn type_of(&mut self, function: &Function, operand: Operand) -> TypeId {
        match operand {
            Operand::Value(inst) => function.insts[inst].ty,
            Operand::Constant(constant) => self.constants[constant].ty,
            Operand::Undefined(ty) => ty,
            Operand::Global(global) => {
                let Global { storage, ty, .. } = self.globals[global];
                self.types.intern(crate::types::Type::Pointer(storage, ty))
            }
            Operand::Literal(_) | Operand::Type(_) | Operand::String(_) => TypeId::VOID,
        }
    }
}

#[derive(Debug)]
pub(crate) struct EntryPoint {
    pub(crate) name: Symbol,
    pub(crate) stage: Stage,
    /// It takes nothing and returns nothing, and no function calls it. It starts by initializing the globals.
    pub(crate) function: FunctionId,
    pub(crate) modes: Vec<(ExecutionMode, Option<u32>)>,
    pub(crate) workgroup_size: Option<ConstId>,
}
