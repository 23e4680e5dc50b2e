//! The typed tree: what a front end makes of a shader. Nothing after it asks which language that was.
//!
//! Everything is spelled out, so lowering decides nothing. Operators and built-ins are SPIR-V instructions on
//! operands of exactly the right types; conversions, loads and the copies of `out` arguments are nodes; and operands
//! are evaluated left to right. Every constant expression is already an [`ExprKind::Constant`].
//!
//! Only a tree without errors leaves a front end. It has no recursion, and every function that is called has a body.

mod body;
mod dump;
mod reach;
mod spelling;
mod walk;

pub(crate) use body::*;
pub(crate) use dump::dump;
pub(crate) use spelling::Spelling;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use spirv::{ExecutionMode, StorageClass};

use crate::Stage;
use crate::arena::{Arena, Id};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::types::{ConstId, Constants, ForeignOperand, Qualifiers, StructId, Traits, TypeId, Types};

pub(crate) type GlobalId = Id<Global>;
pub(crate) type FunctionId = Id<Function>;

#[derive(Debug, Default)]
pub(crate) struct Module {
    pub(crate) types: Types,
    pub(crate) constants: Constants,
    /// In the order of their declarations. A built-in variable is here only if the source names it.
    pub(crate) globals: Arena<Global>,
    pub(crate) functions: Arena<Function>,
    pub(crate) entry_points: Vec<EntryPoint>,
    /// Global constants, specialization constants and exported macros, in the order of their declarations.
    pub(crate) named_constants: Vec<NamedConstant>,
    /// What `OpSource` says: the language and its version.
    pub(crate) source_language: Option<(spirv::SourceLanguage, u32)>,
    /// Whether the source asks for the Vulkan memory model.
    pub(crate) vulkan_memory_model: bool,
    /// Whether the source asks for the `StorageBuffer` class even before SPIR-V 1.3.
    pub(crate) storage_buffer_class: bool,
    /// Whether numbering leaves a binding free for each further element of an array of resources.
    pub(crate) spaces_out_arrays: bool,
    pub(crate) foreign: Foreign,
}

/// What the source spells out in SPIR-V's own numbers. It is emitted as given.
#[derive(Debug, Default)]
pub(crate) struct Foreign {
    pub(crate) capabilities: Vec<u32>,
    pub(crate) extensions: Vec<Symbol>,
    /// Capabilities that, if needed, come from the NVIDIA extension which preceded the standard one.
    pub(crate) precursors: Vec<spirv::Capability>,
    pub(crate) execution_modes: Vec<(u32, Vec<ForeignOperand>)>,
    pub(crate) decorations: BTreeMap<Decorated, Vec<(u32, Vec<ForeignOperand>)>>,
    /// Storage classes that replace those of these variables.
    pub(crate) storage_classes: BTreeMap<GlobalId, u32>,
    /// A capability, by number, or an extension that a module declares if it has the type.
    pub(crate) type_needs: FxHashMap<TypeId, Vec<ForeignOperand>>,
}

impl Foreign {
    pub(crate) fn decorate(&mut self, target: Decorated, decoration: u32, operands: Vec<ForeignOperand>) {
        self.decorations.entry(target).or_default().push((decoration, operands));
    }

    pub(crate) fn decorations_of(&self, target: Decorated) -> &[(u32, Vec<ForeignOperand>)] {
        self.decorations.get(&target).map_or(&[], Vec::as_slice)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Decorated {
    Global(GlobalId),
    /// It applies to the struct's laid-out twins too.
    Member(StructId, u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Global {
    /// Empty for a block without an instance name.
    pub(crate) name: Symbol,
    /// The whole declaration.
    pub(crate) span: Span,
    /// The interface step replaces the type of a block in memory with its laid-out twin.
    pub(crate) ty: TypeId,
    /// A storage buffer is `StorageBuffer` in every SPIR-V version. Opaque resources and loose uniforms are
    /// `UniformConstant`; for Vulkan, the interface step gathers the loose ones into a block.
    pub(crate) storage: StorageClass,
    pub(crate) qualifiers: Qualifiers,
    pub(crate) initializer: Option<ConstId>,
    /// Whether code that an entry point reaches names it. Set by [`Module::mark_used`].
    pub(crate) used: bool,
    /// The only entry point whose input or output this is, in a module that has several.
    pub(crate) entry_point: Option<u32>,
    /// The buffer whose memory this shows with another type. It shares that binding, and is no resource of its own.
    pub(crate) view_of: Option<GlobalId>,
}

impl Global {
    pub(crate) fn new(name: Symbol, span: Span, ty: TypeId, storage: StorageClass, qualifiers: Qualifiers) -> Self {
        Self { name, span, ty, storage, qualifiers, initializer: None, used: false, entry_point: None, view_of: None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedConstant {
    pub(crate) name: Symbol,
    /// The whole declaration.
    pub(crate) span: Span,
    pub(crate) value: ConstId,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) name: Symbol,
    /// The name in its definition.
    pub(crate) span: Span,
    pub(crate) result: TypeId,
    /// Only [`Traits::RELAXED_PRECISION`] and [`Traits::PRECISE`].
    pub(crate) result_traits: Traits,
    /// How each argument arrives. The parameters are the first locals of the body.
    pub(crate) parameters: Vec<Passing>,
    pub(crate) control: spirv::FunctionControl,
    pub(crate) body: Body,
    /// Whether an entry point reaches it. Set by [`Module::mark_used`].
    pub(crate) used: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    /// The argument is a value, and the parameter a variable that starts as a copy of it.
    Value,
    /// The argument is a place without a swizzle, and the parameter is that place.
    ///
    /// The parameter expects `UniformConstant` storage for an image, sampler or acceleration structure, `Private`
    /// for a ray query or hit object, and `Function` otherwise. If the place differs from that in storage, layout or
    /// image format, or SPIR-V cannot pass it, the back end inlines the call.
    Reference,
}

#[derive(Debug)]
pub(crate) struct EntryPoint {
    pub(crate) name: Symbol,
    pub(crate) stage: Stage,
    /// It takes nothing and returns nothing, and no function calls it.
    pub(crate) function: FunctionId,
    /// A function without `return` whose body runs first, to give globals the values that are not constants.
    pub(crate) initializer: Option<FunctionId>,
    /// Each with its literal operand, if it takes one. The front end gives all but those of the workgroup size.
    pub(crate) modes: Vec<(ExecutionMode, Option<u32>)>,
    /// A `uvec3`, specialized or not, in a stage with workgroups.
    pub(crate) workgroup_size: Option<ConstId>,
}
