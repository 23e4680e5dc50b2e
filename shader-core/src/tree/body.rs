//! The expressions and statements of one function.

use spirv::{GlslStd450Op, LoopControl, Op, SelectionControl};

use super::{FunctionId, GlobalId};
use crate::arena::{Arena, Id, List};
use crate::flags::flags;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::types::{ConstId, Traits, TypeId};

pub(crate) type ExprId = Id<Expr>;
pub(crate) type StmtId = Id<Stmt>;
pub(crate) type LocalId = Id<Local>;

/// An expression comes after its operands. The arenas may hold nodes that no statement leads to.
#[derive(Debug, Default)]
pub(crate) struct Body {
    pub(crate) locals: Arena<Local>,
    pub(crate) exprs: Arena<Expr>,
    pub(crate) operands: Arena<ExprId>,
    pub(crate) stmts: Arena<Stmt>,
    pub(crate) children: Arena<StmtId>,
    pub(crate) cases: Arena<Case>,
    pub(crate) loop_hints: Arena<LoopHint>,
    /// The outermost statements. Running off their end returns, with an undefined value if one is due.
    pub(crate) root: Option<StmtId>,
}

impl Body {
    /// Empties it, and keeps the room.
    pub(crate) fn clear(&mut self) {
        let Self { locals, exprs, operands, stmts, children, cases, loop_hints, root } = self;
        locals.clear();
        exprs.clear();
        operands.clear();
        stmts.clear();
        children.clear();
        cases.clear();
        loop_hints.clear();
        *root = None;
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Local {
    /// Empty for a temporary of the compiler's.
    pub(crate) name: Symbol,
    pub(crate) span: Span,
    pub(crate) ty: TypeId,
    pub(crate) traits: Traits,
    /// Whether it is assigned or used as a pointer. A [`Passing::Value`](super::Passing) parameter that is not needs
    /// no variable.
    pub(crate) written: bool,
}

flags! {
    ExprFlags: u8 {
        /// It names memory and reads nothing. As an operand of an instruction or a call, it is the pointer.
        PLACE = 0,
        /// Evaluating it writes memory, calls a function or has some other effect.
        EFFECT = 1,
        /// Its result is `RelaxedPrecision`.
        RELAXED = 2,
        /// It has full precision by some declaration. With neither flag it has none of its own, like a literal.
        FULL_PRECISION = 3,
        /// It is `NoContraction`.
        PRECISE = 4,
        /// It is a foreign conversion to 8-bit floats that saturates.
        SATURATED = 5,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    /// Never a laid-out twin. For a place it may predate the sizing of an array, so lowering takes the type of a
    /// place from its variable.
    pub(crate) ty: TypeId,
    pub(crate) flags: ExprFlags,
    pub(crate) span: Span,
}

impl Expr {
    #[inline(always)]
    pub(crate) fn is_place(&self) -> bool {
        self.flags.has(ExprFlags::PLACE)
    }
}

/// Each node is evaluated in one place only, except for constants, literals and [`ExprKind::Reuse`], and places
/// made of nothing but variables and members, which cost nothing and may be shared.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind {
    /// Something already reported as wrong.
    Error,
    Constant(ConstId),
    /// A word that stands in an instruction as it is.
    Literal(u32),
    /// An operand that is the id of an `OpString`, with escapes already replaced.
    String(Symbol),
    /// An operand that is the id of this expression's type.
    TypeOperand,

    Local(LocalId),
    Global(GlobalId),
    /// The place that a `Reference` or `Pointer` value points to.
    Deref(ExprId),
    /// The part at a fixed position of any composite. This and the next two are places if their base is one.
    Part(ExprId, u32),
    /// The part of an array, matrix or vector that an integer of any type selects.
    Index(ExprId, ExprId),
    /// Two or more components of a vector. Its base is never a swizzle, nor is it the base of a place.
    Swizzle(ExprId, Swizzle),

    /// The value in a place.
    Load(ExprId),
    /// Evaluates the place, then the value, stores, and gives the value. A swizzle writes only its own components.
    Assign(ExprId, ExprId),
    /// The `Pointer` to a buffer, which HLSL holds as a value.
    AddressOf(ExprId),
    /// The length, as a `uint`, of the runtime array in a place: [`ExprKind::Part`] of a block.
    ArrayLength(ExprId),
    /// The bytes from one element to the next, as a `uint`, of the array in a place that lies in a buffer.
    ArrayStride(ExprId),

    /// A core instruction with its operands in SPIR-V's order. It has no result if its type is void, and may be one
    /// that ends the invocation. `Select` has a condition of the operands' size, on scalars and vectors only.
    /// The back end adds only the operands that follow from the memory model, the version or a pointer's alignment.
    Op(Op, List<ExprId>),
    /// An instruction of `GLSL.std.450`.
    Math(GlslStd450Op, List<ExprId>),
    /// An instruction by its number, in the named extended set, or in the core if the name is empty.
    Foreign {
        set: Symbol,
        opcode: u32,
        operands: List<ExprId>,
    },
    Call(FunctionId, List<ExprId>),
    /// Its operand, which may differ between invocations. The back end carries that to the descriptors it selects.
    NonUniform(ExprId),

    /// Evaluates the condition and then only one of the two values, which may be void. `&&` and `||` are this too.
    Conditional(ExprId, ExprId, ExprId),
    /// Evaluates each in turn, places included, and is the last one, value or place.
    Sequence(List<ExprId>),
    /// What an earlier item of an enclosing [`ExprKind::Sequence`] gave, value or place, without evaluating it again.
    Reuse(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swizzle {
    pub(crate) len: u8,
    pub(crate) components: [u8; 4],
}

impl Swizzle {
    pub(crate) fn as_slice(&self) -> &[u8] {
        &self.components[..self.len as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stmt {
    pub(crate) kind: StmtKind,
    pub(crate) span: Span,
}

/// Statements may follow one that leaves their block; they are never run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StmtKind {
    Expr(ExprId),
    /// Where a named local comes into scope, with the value that is stored in it.
    Declare(LocalId, Option<ExprId>),
    Block(List<StmtId>),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
        control: SelectionControl,
    },
    /// `continue` goes on to `step`, and then to the condition. A `do` loop does not test first.
    Loop {
        condition: Option<ExprId>,
        test_first: bool,
        body: StmtId,
        step: Option<ExprId>,
        hints: List<LoopHint>,
    },
    /// The selector is an integer of 32 or 64 bits.
    Switch {
        selector: ExprId,
        cases: List<Case>,
        control: SelectionControl,
    },
    Break,
    Continue,
    Return(Option<ExprId>),
}

/// One label of a `switch`, with the statements up to the next. Running off their end falls through.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Case {
    /// The bits of the selector that lead here; `None` for `default`.
    pub(crate) value: Option<u64>,
    pub(crate) body: List<StmtId>,
}

/// One bit of loop control with its operand. The back end drops a hint that the SPIR-V version lacks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoopHint {
    pub(crate) control: LoopControl,
    pub(crate) operand: Option<u32>,
}
