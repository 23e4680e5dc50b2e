//! Functions and their instructions.

use spirv::{FunctionControl, GlslStd450Op, Op, SelectionControl};

use super::{FunctionId, ScopeId, SourceVariableId};
use crate::arena::{Arena, Id, List};
use crate::flags::flags;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{GlobalId, LoopHint};
use crate::types::{ConstId, TypeId};

pub(crate) type InstId = Id<Inst>;

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub(crate) name: Symbol,
    /// The name in its definition.
    pub(crate) span: Span,
    pub(crate) result: TypeId,
    /// Only [`InstFlags::RELAXED`].
    pub(crate) result_flags: InstFlags,
    pub(crate) control: FunctionControl,
    /// Its outermost scope.
    pub(crate) scope: ScopeId,
    pub(crate) needs_legalizing: bool,
    /// The instructions that are part of it, each once, in order.
    pub(crate) body: Vec<InstId>,
    pub(crate) insts: Arena<Inst>,
    pub(crate) operands: Arena<Operand>,
    pub(crate) case_labels: Arena<u64>,
    pub(crate) loop_hints: Arena<LoopHint>,
}

impl Function {
    /// A function without instructions. It allocates nothing.
    pub(crate) fn new(name: Symbol, span: Span, result: TypeId) -> Self {
        Self {
            name,
            span,
            result,
            result_flags: InstFlags::NONE,
            control: FunctionControl::NONE,
            scope: ScopeId::NONE,
            needs_legalizing: false,
            body: Vec::new(),
            insts: Arena::default(),
            operands: Arena::default(),
            case_labels: Arena::default(),
            loop_hints: Arena::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn operands_of(&self, inst: InstId) -> &[Operand] {
        &self.operands[self.insts[inst].operands]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Inst {
    pub(crate) kind: Kind,
    /// Void if it has no result.
    pub(crate) ty: TypeId,
    pub(crate) flags: InstFlags,
    /// No two instructions share a list.
    pub(crate) operands: List<Operand>,
    pub(crate) span: Span,
    pub(crate) scope: ScopeId,
}

flags! {
    InstFlags: u8 {
        /// The result, or what a variable or pointer parameter holds, is `RelaxedPrecision`.
        RELAXED = 0,
        /// It is `NoContraction`.
        PRECISE = 1,
        /// The result may differ between invocations. Lowering sets it on `CopyObject`s, which must stay.
        NON_UNIFORM = 2,
        /// An access to volatile or coherent memory. It is neither removed, merged with another nor moved.
        VOLATILE = 3,
        /// A variable or parameter that holds buffer references which nothing else aliases.
        RESTRICT = 4,
        /// A foreign conversion to 8-bit floats that saturates.
        SATURATED = 5,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    /// The result of an instruction of the same function.
    Value(InstId),
    Constant(ConstId),
    /// The pointer to a global.
    Global(GlobalId),
    /// Any value of the type.
    Undefined(TypeId),
    /// A word that stands in the instruction as it is.
    Literal(u32),
    /// The id of a type.
    Type(TypeId),
    /// The id of an `OpString`.
    String(Symbol),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// A core instruction that does not end a block, with its operands in SPIR-V's order. The indices of an
    /// `AccessChain` are integers of any type; those of `CompositeExtract` and its kin are literals.
    Op(Op),
    /// An instruction of `GLSL.std.450`.
    Math(GlslStd450Op),
    /// An instruction by its number, in the named extended set or else in the core. It may have any effect.
    Foreign {
        set: Symbol,
        opcode: u32,
    },
    Call(FunctionId),
    /// A pointer to `Function` storage. It has no operands, and holds nothing in particular until it is written.
    Variable(Option<SourceVariableId>),
    Parameter(Option<SourceVariableId>),
    /// From here on a variable of the source has the value of the one operand. Only for debuggers.
    DebugValue(SourceVariableId),

    /// What the edge that was taken brings to the marker before it.
    Argument,
    /// The one operand is the condition.
    If(SelectionControl),
    Else,
    /// The operands are the first values of its arguments.
    Loop(List<LoopHint>),
    Continuing,
    /// The one operand is the selector, an integer of 32 or 64 bits.
    Switch(SelectionControl),
    /// The labels are the selector's bits. Exactly one case of a switch has none, and is the default. The operands,
    /// defined before the `Switch`, are what its arguments receive when it is selected.
    Case(List<u64>),
    End,

    Join,
    Continue,
    /// The operands are a condition, the arguments of the `Loop` if it holds, and those of the `End` if it does not.
    /// With the constant `true` there is no edge to the `End`, and the last group is ignored and may be left out.
    Repeat,
    BreakLoop,
    BreakSwitch,
    /// Goes on into the next case.
    FallThrough,
    /// The one operand, unless the function is void, is the result.
    Return,
    /// A core instruction that ends the invocation, such as `Kill` or `EmitMeshTasksEXT`, or `Unreachable`.
    Stop(Op),
}
