//! The expressions and statements that both languages have.

use rustc_hash::FxHashSet;

use crate::arena::{Arena, Id, List, Lists};
use crate::source::Span;
use crate::symbol::Symbol;

pub(crate) type ExprId = Id<Expr>;
pub(crate) type StmtId = Id<Stmt>;

#[derive(Debug, Default)]
pub(crate) struct Ast {
    pub(crate) exprs: Arena<Expr>,
    pub(crate) arguments: Lists<ExprId>,
    pub(crate) stmts: Arena<Stmt>,
    pub(crate) children: Lists<StmtId>,
    pub(crate) attributes: Lists<Attribute>,
    /// The names in text that was skipped after a syntax error. Not knowing one of them is no further error.
    pub(crate) skipped_names: FxHashSet<Symbol>,
}

/// A name where it is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub(crate) symbol: Symbol,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
    /// The longest way down from here, which bounds the recursion of every later step.
    pub(crate) height: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind {
    /// Something already reported as wrong.
    Error,
    Name(Symbol),
    Number(Symbol),
    /// With its escapes as written. Neighbouring strings are already joined.
    String(Symbol),
    Bool(bool),
    Unary(UnaryOp, ExprId),
    /// `++` or `--`, as [`BinaryOp::Add`] or [`BinaryOp::Subtract`].
    Step {
        op: BinaryOp,
        prefix: bool,
        operand: ExprId,
    },
    Binary(BinaryOp, ExprId, ExprId),
    /// `=`, or a compound assignment.
    Assign(Option<BinaryOp>, ExprId, ExprId),
    Conditional(ExprId, ExprId, ExprId),
    Comma(ExprId, ExprId),
    Index(ExprId, ExprId),
    Member(ExprId, Name),
    Call(ExprId, List<ExprId>),
    /// `{ a, b }`, which only an initializer can be.
    Braces(List<ExprId>),
    /// A form that only one language has, by its position in an arena of that [`Grammar`](super::Grammar).
    Own(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
}

impl UnaryOp {
    pub(crate) fn spelling(self) -> &'static str {
        ["+", "-", "!", "~"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}

impl BinaryOp {
    pub(crate) fn spelling(self) -> &'static str {
        ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||", "^^"]
            [self as usize]
    }

    pub(crate) fn is_comparison(self) -> bool {
        self as u8 >= Self::Less as u8 && self as u8 <= Self::NotEqual as u8
    }
}

/// `[[unroll]]`, `[numthreads(1, 1, 1)]` or `[[vk::binding(0)]]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attribute {
    /// Empty if there is none.
    pub(crate) namespace: Symbol,
    pub(crate) name: Name,
    pub(crate) arguments: List<ExprId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stmt {
    pub(crate) kind: StmtKind,
    pub(crate) span: Span,
    pub(crate) attributes: List<Attribute>,
}

/// The condition of an `if`, loop or `switch` is a statement, since it may declare a variable.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StmtKind {
    Empty,
    Expr(ExprId),
    Block(List<StmtId>),
    If {
        condition: StmtId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    /// A `for`, or a `while`, which has only a condition.
    For {
        start: Option<StmtId>,
        condition: Option<StmtId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    Do {
        body: StmtId,
        condition: ExprId,
    },
    /// The labels are statements of the body.
    Switch {
        selector: StmtId,
        body: List<StmtId>,
    },
    /// `case value:` or `default:`.
    Label(Option<ExprId>),
    Break,
    Continue,
    Discard,
    Return(Option<ExprId>),
    /// A declaration or another form of one language, by its position in an arena of that grammar.
    Own(usize),
}
