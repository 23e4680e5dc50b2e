//! Builds the typed tree for both front ends, folding constants as it goes.
//!
//! A builder reports nothing: its caller has checked the types. An operand that is an error gives an error.

mod arithmetic;
mod bits;
mod convert;
mod foreign;
mod place;

pub(crate) use arithmetic::{by_scalar, instruction};
pub(crate) use bits::BitScan;
pub(crate) use convert::conversion;

use spirv::{GlslStd450Op, Op};

use crate::arena::{Arena, List};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{
    Body, Expr, ExprFlags, ExprId, ExprKind, FunctionId, Local, LocalId, Module, Stmt, StmtId, StmtKind,
};
use crate::types::{ConstId, Scalar, Shape, Traits, TypeId};
use crate::{fold, limits};

/// The flags that pass from operands to their result.
const INHERITED: ExprFlags = ExprFlags::EFFECT.with(ExprFlags::RELAXED).with(ExprFlags::FULL_PRECISION);

#[derive(Default)]
pub(crate) struct Builder {
    pub(crate) module: Module,
    /// The function being built.
    pub(crate) body: Body,
    /// The span that new nodes get.
    pub(crate) span: Span,
    /// The items of the sequences that are open.
    steps: Vec<ExprId>,
    /// The statements of the blocks that are open.
    statements: Vec<StmtId>,
    constant_operands: Vec<ConstId>,
    /// What counts against [`limits::OPERATIONS`].
    operations: usize,
    /// The first expression that was refused for that limit.
    pub(crate) overflow: Option<Span>,
}

impl Builder {
    /// Starts the body of a function of about `size` tokens, and gives the one that was being built.
    pub(crate) fn start_body(&mut self, size: usize) -> Body {
        let body = Body {
            locals: Arena::with_capacity(size / 16 + 4),
            exprs: Arena::with_capacity(size),
            operands: Arena::with_capacity(size / 2),
            stmts: Arena::with_capacity(size / 8 + 2),
            children: Arena::with_capacity(size / 8 + 1),
            ..Body::default()
        };
        std::mem::replace(&mut self.body, body)
    }

    /// Whether the expression at `span` may be built. If not, it is an error, which [`Self::overflow`] keeps for later.
    #[inline(always)]
    pub(crate) fn admits(&mut self, span: Span) -> bool {
        if self.operations > limits::OPERATIONS {
            self.overflow.get_or_insert(span);
        }
        self.operations <= limits::OPERATIONS
    }

    /// Counts work that builds no expression as so many operations.
    #[inline(always)]
    pub(crate) fn count(&mut self, operations: usize, span: Span) {
        self.admits_search(operations, span);
    }

    /// Counts the `steps` of a search as operations, and says whether it may be made.
    #[inline(always)]
    pub(crate) fn admits_search(&mut self, steps: usize, span: Span) -> bool {
        self.operations += steps;
        self.admits(span)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, kind: ExprKind, ty: TypeId, flags: ExprFlags) -> ExprId {
        self.operations += 1;
        self.body.exprs.push(Expr { kind, ty, flags, span: self.span })
    }

    #[inline(always)]
    pub(crate) fn ty(&self, expr: ExprId) -> TypeId {
        self.body.exprs[expr].ty
    }

    #[inline(always)]
    pub(crate) fn shape(&self, expr: ExprId) -> Option<Shape> {
        self.ty(expr).shape()
    }

    #[inline(always)]
    pub(crate) fn flags(&self, expr: ExprId) -> ExprFlags {
        self.body.exprs[expr].flags
    }

    #[inline(always)]
    pub(crate) fn is_error(&self, expr: ExprId) -> bool {
        matches!(self.ty(expr), TypeId::ERROR)
    }

    /// The value of a constant expression, which may be specialized.
    #[inline(always)]
    pub(crate) fn as_constant(&self, expr: ExprId) -> Option<ConstId> {
        if let ExprKind::Constant(constant) = self.body.exprs[expr].kind { Some(constant) } else { None }
    }

    /// The value of a constant integer or `bool` that no specialization can change.
    pub(crate) fn as_integer(&self, expr: ExprId) -> Option<i128> {
        self.module.constants.integer(self.as_constant(expr)?)
    }

    pub(crate) fn error(&mut self) -> ExprId {
        self.push(ExprKind::Error, TypeId::ERROR, ExprFlags::NONE)
    }

    #[inline]
    pub(crate) fn constant(&mut self, constant: ConstId) -> ExprId {
        self.push(ExprKind::Constant(constant), self.module.constants[constant].ty, ExprFlags::NONE)
    }

    pub(crate) fn scalar(&mut self, scalar: Scalar, bits: u64) -> ExprId {
        let constant = self.module.constants.scalar(scalar, bits);
        self.constant(constant)
    }

    pub(crate) fn u32(&mut self, value: u32) -> ExprId {
        self.scalar(Scalar::U32, value.into())
    }

    pub(crate) fn bool(&mut self, value: bool) -> ExprId {
        self.scalar(Scalar::Bool, value.into())
    }

    /// The scalar, vector or matrix of type `ty` whose every component is `value`.
    pub(crate) fn number(&mut self, ty: TypeId, value: f64) -> ExprId {
        let Some(Shape { scalar, .. }) = ty.shape() else { return self.error() };
        let bits = if scalar.is_float() { fold::float_bits(scalar, value) } else { value as i64 as u64 };
        let component = self.module.constants.scalar(scalar, bits);
        let constant = self.module.constants.splat(ty, component);
        self.constant(constant)
    }

    pub(crate) fn zero(&mut self, ty: TypeId) -> ExprId {
        let constant = self.module.constants.zero(ty);
        self.constant(constant)
    }

    pub(crate) fn literal(&mut self, word: u32) -> ExprId {
        self.push(ExprKind::Literal(word), TypeId::VOID, ExprFlags::NONE)
    }

    /// A core instruction without effects. It is folded if its operands are constants.
    pub(crate) fn op(&mut self, op: Op, ty: TypeId, operands: &[ExprId]) -> ExprId {
        let Some(flags) = self.inherit(ty, operands) else { return self.error() };
        if let Some(specialized) = self.gather_constants(operands) {
            let Module { types, constants, .. } = &mut self.module;
            let folded = match specialized {
                false => fold::op(types, constants, op, ty, &self.constant_operands),
                true => is_spec_op(op).then(|| constants.spec_op(ty, op, &self.constant_operands)),
            };
            if let Some(constant) = folded {
                return self.push(ExprKind::Constant(constant), ty, flags);
            }
        }
        let operands = self.body.operands.push_list(operands);
        self.push(ExprKind::Op(op, operands), ty, flags)
    }

    /// A core instruction that has an effect, or whose result depends on more than its operands.
    pub(crate) fn effect(&mut self, op: Op, ty: TypeId, operands: &[ExprId]) -> ExprId {
        self.unfolded(ty, operands, |operands| ExprKind::Op(op, operands))
    }

    /// An instruction by its number, in the named extended set or else in the core.
    pub(crate) fn foreign(&mut self, set: Symbol, opcode: u32, ty: TypeId, operands: &[ExprId]) -> ExprId {
        self.unfolded(ty, operands, |operands| ExprKind::Foreign { set, opcode, operands })
    }

    pub(crate) fn call(&mut self, function: FunctionId, arguments: &[ExprId]) -> ExprId {
        let (ty, traits) = (self.module.functions[function].result, self.module.functions[function].result_traits);
        let call = self.unfolded(ty, arguments, |arguments| ExprKind::Call(function, arguments));
        let call = self.with_precision(call, precision_of(traits));
        if traits.has(Traits::NON_UNIFORM) && ty != TypeId::VOID { self.non_uniform(call) } else { call }
    }

    fn unfolded(&mut self, ty: TypeId, operands: &[ExprId], kind: impl FnOnce(List<ExprId>) -> ExprKind) -> ExprId {
        if self.inherit(ty, operands).is_none() {
            return self.error();
        }
        let operands = self.body.operands.push_list(operands);
        self.push(kind(operands), ty, ExprFlags::EFFECT.with(ExprFlags::FULL_PRECISION))
    }

    /// An instruction of `GLSL.std.450`. It is folded if its operands are constants.
    pub(crate) fn math(&mut self, op: GlslStd450Op, ty: TypeId, operands: &[ExprId]) -> ExprId {
        let Some(flags) = self.inherit(ty, operands) else { return self.error() };
        if let Some(false) = self.gather_constants(operands)
            && let Some(constant) =
                fold::math(&self.module.types, &mut self.module.constants, op, ty, &self.constant_operands)
        {
            return self.push(ExprKind::Constant(constant), ty, flags);
        }
        let operands = self.body.operands.push_list(operands);
        self.push(ExprKind::Math(op, operands), ty, flags)
    }

    /// The flags of a result of type `ty`, or `None` if an operand is an error.
    #[inline]
    fn inherit(&self, ty: TypeId, mut operands: &[ExprId]) -> Option<ExprFlags> {
        let mut flags = ExprFlags::NONE;
        while let [operand, rest @ ..] = operands {
            let operand = &self.body.exprs[*operand];
            if let TypeId::ERROR = operand.ty {
                return None;
            }
            flags.insert(operand.flags);
            operands = rest;
        }
        Some(settle_precision(ty, flags.only(INHERITED)))
    }

    /// Collects the operands if all are constants, and says whether any is specialized.
    fn gather_constants(&mut self, mut operands: &[ExprId]) -> Option<bool> {
        self.constant_operands.clear();
        let (mut specialized, all) = (false, operands);
        while let [operand, rest @ ..] = operands {
            let constant = match self.body.exprs[*operand].kind {
                ExprKind::Constant(constant) => constant,
                ExprKind::Literal(word) => self.module.constants.literal(word),
                _ => return None,
            };
            specialized |= self.module.constants[constant].specialized;
            self.constant_operands.push(constant);
            operands = rest;
        }
        if let [first, ..] = all
            && let Some(Shape { rows, columns, .. }) = self.shape(*first)
        {
            self.operations += rows as usize * columns as usize;
        }
        Some(specialized)
    }

    /// Gives a new node the precision in `precision`, whatever that of its operands.
    pub(crate) fn with_precision(&mut self, expr: ExprId, precision: ExprFlags) -> ExprId {
        let both = ExprFlags::RELAXED.with(ExprFlags::FULL_PRECISION);
        let node = &mut self.body.exprs[expr];
        node.flags = settle_precision(node.ty, node.flags.without(both).with(precision.only(both)));
        expr
    }

    pub(crate) fn non_uniform(&mut self, value: ExprId) -> ExprId {
        match self.body.exprs[value] {
            Expr { kind: ExprKind::Constant(_) | ExprKind::Error, .. } => value,
            Expr { ty, flags, .. } => self.push(ExprKind::NonUniform(value), ty, flags.only(INHERITED)),
        }
    }

    /// Opens a sequence. The mark is for [`Self::finish`].
    #[inline(always)]
    pub(crate) fn begin(&self) -> usize {
        self.steps.len()
    }

    /// Evaluates `expr` as the next step of the open sequence.
    pub(crate) fn step(&mut self, expr: ExprId) {
        self.steps.push(expr);
    }

    /// Evaluates a value or a place as the next step of the open sequence, and gives a node that may stand for it
    /// any number of times until the sequence is finished.
    pub(crate) fn share(&mut self, expr: ExprId) -> ExprId {
        let node = self.body.exprs[expr];
        match node.kind {
            ExprKind::Constant(_) | ExprKind::Literal(_) | ExprKind::Reuse(_) | ExprKind::Error => expr,
            ExprKind::Swizzle(base, swizzle) if node.is_place() => {
                let base = self.share(base);
                self.swizzle(base, swizzle)
            }
            _ if self.is_fixed_place(expr) => expr,
            _ => {
                self.steps.push(expr);
                self.push(ExprKind::Reuse(expr), node.ty, node.flags.without(ExprFlags::EFFECT))
            }
        }
    }

    /// The void result of a sequence whose steps are all that it does. There must be one.
    pub(crate) fn nothing(&mut self) -> ExprId {
        self.push(ExprKind::Reuse(self.steps[self.steps.len() - 1]), TypeId::VOID, ExprFlags::NONE)
    }

    /// Closes the sequence that `mark` opened, with `result` as its value.
    pub(crate) fn finish(&mut self, mark: usize, result: ExprId) -> ExprId {
        if self.steps.len() == mark {
            return result;
        }
        let Expr { kind, ty, mut flags, .. } = self.body.exprs[result];
        if !matches!((kind, self.steps.last()), (ExprKind::Reuse(reused), Some(&last)) if reused == last) {
            self.steps.push(result);
        }
        for &step in &self.steps[mark..] {
            flags.insert(self.body.exprs[step].flags.only(ExprFlags::EFFECT));
        }
        let steps = self.body.operands.push_list(&self.steps[mark..]);
        self.steps.truncate(mark);
        self.push(ExprKind::Sequence(steps), ty, flags)
    }

    pub(crate) fn add_local(&mut self, name: Symbol, span: Span, ty: TypeId, traits: Traits) -> LocalId {
        self.body.locals.push(Local { name, span, ty, traits, written: false })
    }

    /// The place of a new nameless local.
    pub(crate) fn temporary(&mut self, ty: TypeId) -> ExprId {
        let local = self.add_local(Symbol::EMPTY, self.span, ty, Traits::NONE);
        self.body.locals[local].written = true;
        self.local(local)
    }

    /// Opens a list of statements. The mark is for [`Self::finish_statements`] or [`Self::finish_block`].
    #[inline(always)]
    pub(crate) fn begin_statements(&self) -> usize {
        self.statements.len()
    }

    /// Adds a statement to the open list.
    pub(crate) fn statement(&mut self, kind: StmtKind, span: Span) {
        let statement = self.body.stmts.push(Stmt { kind, span });
        self.statements.push(statement);
    }

    pub(crate) fn finish_statements(&mut self, mark: usize) -> List<StmtId> {
        let list = self.body.children.push_list(&self.statements[mark..]);
        self.statements.truncate(mark);
        list
    }

    /// Closes a list of statements as a block, which is in no list itself.
    pub(crate) fn finish_block(&mut self, mark: usize, span: Span) -> StmtId {
        let kind = StmtKind::Block(self.finish_statements(mark));
        self.body.stmts.push(Stmt { kind, span })
    }
}

/// The precision of a variable with these traits, as flags of an expression.
#[inline(always)]
pub(crate) fn precision_of(traits: Traits) -> ExprFlags {
    if traits.has(Traits::RELAXED_PRECISION) { ExprFlags::RELAXED } else { ExprFlags::FULL_PRECISION }
}

/// Full precision wins over relaxed, which only 32-bit numbers, arrays and images can have.
#[inline(always)]
fn settle_precision(ty: TypeId, flags: ExprFlags) -> ExprFlags {
    match ty.shape() {
        Some(Shape { scalar: Scalar::Bool, .. }) => flags.without(ExprFlags::RELAXED.with(ExprFlags::FULL_PRECISION)),
        Some(Shape { scalar: Scalar::F32 | Scalar::I32 | Scalar::U32, .. }) | None
            if !flags.has(ExprFlags::FULL_PRECISION) =>
        {
            flags
        }
        _ => flags.without(ExprFlags::RELAXED),
    }
}

/// Whether `OpSpecConstantOp` can do `op` in a shader of any SPIR-V version.
fn is_spec_op(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        SConvert
            | FConvert
            | SNegate
            | Not
            | IAdd
            | ISub
            | IMul
            | UDiv
            | SDiv
            | UMod
            | SRem
            | SMod
            | ShiftRightLogical
            | ShiftRightArithmetic
            | ShiftLeftLogical
            | BitwiseOr
            | BitwiseXor
            | BitwiseAnd
            | VectorShuffle
            | CompositeExtract
            | CompositeInsert
            | LogicalOr
            | LogicalAnd
            | LogicalNot
            | LogicalEqual
            | LogicalNotEqual
            | Select
            | IEqual
            | INotEqual
            | ULessThan
            | SLessThan
            | UGreaterThan
            | SGreaterThan
            | ULessThanEqual
            | SLessThanEqual
            | UGreaterThanEqual
            | SGreaterThanEqual
            | QuantizeToF16
    )
}
