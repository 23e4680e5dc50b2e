//! Makes the code name the new homes of the variables that have moved.
//!
//! A place that holds images or samplers no longer exists as a whole. It is carried along as a [`Path`] until a part
//! of it is selected that does exist. Code that wants the whole gets a copy, which the back end then legalises.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::split::{Splits, is_opaque};
use super::{Fate, holds_counters};
use crate::arena::{Arena, List};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{Body, Expr, ExprFlags, ExprId, ExprKind, Global, GlobalId, Local, Module, StmtKind};
use crate::types::{Constants, Traits, Type, TypeId, Types};

pub(super) fn bodies(module: &mut Module, fates: &[Fate], splits: &mut Splits) {
    let Module { types, constants, globals, functions, .. } = module;
    for function in functions.items_mut() {
        // What it uses has changed.
        function.used = false;
        let body = &mut function.body;
        let (exprs, operands) = (std::mem::take(&mut body.exprs), std::mem::take(&mut body.operands));
        let (new, paths) = (vec![ExprId::new(0); exprs.len()], FxHashMap::default());
        let mut rewriter = Rewriter { types, constants, globals, fates, splits, body, new, paths, span: Span::NONE };
        for id in exprs.ids() {
            rewriter.expr(id, exprs[id], &operands);
        }
        rewriter.statements();
    }
}

#[derive(Clone, Copy)]
enum Step {
    Fixed(u32),
    Computed(ExprId),
}

/// The way from a variable that has moved to a part of it.
#[derive(Clone)]
struct Path {
    data: Option<(GlobalId, u32)>,
    lifted: GlobalId,
    /// Each with the type that it selects from.
    steps: Vec<(TypeId, Step)>,
    ty: TypeId,
}

struct Rewriter<'a> {
    types: &'a mut Types,
    constants: &'a mut Constants,
    globals: &'a Arena<Global>,
    fates: &'a [Fate],
    splits: &'a mut Splits,
    body: &'a mut Body,
    /// What each former expression has become.
    new: Vec<ExprId>,
    /// The former expressions that name a place which no longer exists.
    paths: FxHashMap<ExprId, Path>,
    span: Span,
}

impl Rewriter<'_> {
    fn expr(&mut self, id: ExprId, mut expr: Expr, operands: &Arena<ExprId>) {
        self.span = expr.span;
        expr.ty = self.without_counters(expr.ty);
        self.new[id.index()] = match (self.path_of(&expr), expr.kind) {
            (Some(path), _) => match self.place(&path, expr.flags) {
                Some(place) => place,
                None => {
                    self.paths.insert(id, path);
                    return;
                }
            },
            (None, ExprKind::Load(place)) if self.paths.contains_key(&place) => {
                self.copy(self.paths[&place].clone(), None)
            }
            (None, kind) => {
                let kind = self.renumbered(kind, operands);
                self.body.exprs.push(Expr { kind, ..expr })
            }
        };
    }

    fn path_of(&mut self, expr: &Expr) -> Option<Path> {
        let (mut path, step) = match expr.kind {
            ExprKind::Global(global) => {
                let Fate::Moved { data, lifted } = self.fates[global.index()] else { return None };
                return Some(Path { data, lifted, steps: Vec::new(), ty: expr.ty });
            }
            ExprKind::Part(base, position) => (self.paths.get(&base)?.clone(), Step::Fixed(position)),
            ExprKind::Index(base, index) => (self.paths.get(&base)?.clone(), Step::Computed(self.operand(index))),
            _ => return None,
        };
        path.steps.push((std::mem::replace(&mut path.ty, expr.ty), step));
        Some(path)
    }

    fn renumbered(&mut self, kind: ExprKind, operands: &Arena<ExprId>) -> ExprKind {
        use ExprKind::*;
        let mut list = |list: List<ExprId>| {
            let items: Vec<ExprId> = operands[list].iter().map(|&operand| self.operand(operand)).collect();
            self.body.operands.push_list(&items)
        };
        match kind {
            Error | Constant(_) | Literal(_) | String(_) | TypeOperand | Local(_) => kind,
            Op(op, items) => Op(op, list(items)),
            Math(op, items) => Math(op, list(items)),
            Foreign { set, opcode, operands } => Foreign { set, opcode, operands: list(operands) },
            Call(callee, items) => Call(callee, list(items)),
            Sequence(items) => Sequence(list(items)),
            Global(global) => match self.fates[global.index()] {
                Fate::Kept(new) => Global(new),
                Fate::Moved { .. } => Error,
            },
            Deref(only) => Deref(self.operand(only)),
            Part(base, position) => Part(self.operand(base), position),
            Index(base, index) => Index(self.operand(base), self.operand(index)),
            Swizzle(base, swizzle) => Swizzle(self.operand(base), swizzle),
            Load(only) => Load(self.operand(only)),
            Assign(place, value) => Assign(self.operand(place), self.operand(value)),
            AddressOf(only) => AddressOf(self.operand(only)),
            ArrayLength(only) => ArrayLength(self.operand(only)),
            ArrayStride(only) => ArrayStride(self.operand(only)),
            NonUniform(only) => NonUniform(self.operand(only)),
            Conditional(test, yes, no) => Conditional(self.operand(test), self.operand(yes), self.operand(no)),
            Reuse(earlier) => Reuse(self.new[earlier.index()]),
        }
    }

    fn statements(&mut self) {
        for id in self.body.stmts.ids() {
            let mut kind = self.body.stmts[id].kind;
            let exprs = match &mut kind {
                StmtKind::Expr(expr)
                | StmtKind::If { condition: expr, .. }
                | StmtKind::Switch { selector: expr, .. } => [Some(expr), None],
                StmtKind::Declare(_, value) | StmtKind::Return(value) => [value.as_mut(), None],
                StmtKind::Loop { condition, step, .. } => [condition.as_mut(), step.as_mut()],
                StmtKind::Block(_) | StmtKind::Break | StmtKind::Continue => [None, None],
            };
            for expr in exprs.into_iter().flatten() {
                *expr = self.operand(*expr);
            }
            self.body.stmts[id].kind = kind;
        }
        for id in self.body.locals.ids() {
            self.body.locals[id].ty = self.without_counters(self.body.locals[id].ty);
        }
    }

    fn without_counters(&mut self, ty: TypeId) -> TypeId {
        if holds_counters(self.types, ty) { self.types.with_innermost(ty, TypeId::U32) } else { ty }
    }

    /// What a former expression has become. For a place that no longer exists, that is a temporary with a copy.
    fn operand(&mut self, former: ExprId) -> ExprId {
        if let Some(path) = self.paths.get(&former).cloned() {
            let local =
                Local { name: Symbol::EMPTY, span: self.span, ty: path.ty, traits: Traits::NONE, written: true };
            let local = self.body.locals.push(local);
            let temporary = self.push(ExprKind::Local(local), path.ty, ExprFlags::PLACE);
            self.new[former.index()] = self.copy(path, Some(temporary));
        }
        self.new[former.index()]
    }

    /// The place at the end of `path`, if there is one. `flags` are those of the former place.
    fn place(&mut self, path: &Path, flags: ExprFlags) -> Option<ExprId> {
        let place = match self.splits.of(self.types, path.ty).lifted {
            0 => self.data_place(path)?,
            _ => self.lifted_place(path)?,
        };
        self.body.exprs[place].flags.insert(flags);
        Some(place)
    }

    fn data_place(&mut self, path: &Path) -> Option<ExprId> {
        let (block, position) = path.data?;
        let block = self.global(block);
        let mut place = self.select(block, Step::Fixed(position));
        for &(from, mut step) in &path.steps {
            if let (Type::Struct(_), Step::Fixed(position)) = (self.types.get(from), step) {
                step = Step::Fixed(self.before(from, position).0);
            }
            place = self.select(place, step);
        }
        Some(place)
    }

    fn lifted_place(&mut self, path: &Path) -> Option<ExprId> {
        let (mut variable, mut arrays) = (path.lifted.index(), Vec::new());
        for &(from, step) in &path.steps {
            match (self.types.get(from), step) {
                (Type::Struct(_), Step::Fixed(position)) => variable += self.before(from, position).1 as usize,
                _ => arrays.push((self.types.part_count(from)?, step)),
            }
        }
        let variable = GlobalId::new(variable);
        if self.globals[variable].ty != path.ty && !is_opaque(self.types.get(path.ty)) {
            return None;
        }
        let place = self.global(variable);
        if self.globals[variable].ty == path.ty {
            return Some(place);
        }
        let (&(_, outermost), inner) = arrays.split_first()?;
        let index = inner.iter().fold(outermost, |outer, &(length, step)| self.flatten(outer, length, step));
        Some(self.select(place, index))
    }

    /// How many of the members before `position` hold data, and how many variables are lifted out of them.
    fn before(&mut self, structure: TypeId, position: u32) -> (u32, u32) {
        (0..position).fold((0, 0), |(data, lifted), earlier| {
            let split = self.splits.of(self.types, self.types.part(structure, earlier));
            (data + u32::from(split.data.is_some()), lifted + split.lifted)
        })
    }

    /// `outer * length + inner`
    fn flatten(&mut self, outer: Step, length: u32, inner: Step) -> Step {
        if let (Step::Fixed(outer), Step::Fixed(inner)) = (outer, inner) {
            return Step::Fixed(outer * length + inner);
        }
        let [outer, length, inner] = [outer, Step::Fixed(length), inner].map(|step| self.unsigned(step));
        let scaled = self.op(Op::IMul, TypeId::U32, &[outer, length]);
        Step::Computed(self.op(Op::IAdd, TypeId::U32, &[scaled, inner]))
    }

    fn unsigned(&mut self, step: Step) -> ExprId {
        match step {
            Step::Fixed(position) => {
                let constant = self.constants.u32(position);
                self.push(ExprKind::Constant(constant), TypeId::U32, ExprFlags::NONE)
            }
            Step::Computed(index) => match self.body.exprs[index].ty {
                TypeId::U32 => index,
                TypeId::I32 => self.op(Op::Bitcast, TypeId::U32, &[index]),
                _ => self.op(Op::UConvert, TypeId::U32, &[index]),
            },
        }
    }

    /// The value at the end of `path`, or else a `temporary` that is given it. Each index is computed once.
    fn copy(&mut self, mut path: Path, temporary: Option<ExprId>) -> ExprId {
        let mut items = Vec::new();
        for (_, step) in &mut path.steps {
            if let Step::Computed(index) = *step {
                items.push(index);
                *step = Step::Computed(self.push(ExprKind::Reuse(index), self.body.exprs[index].ty, ExprFlags::NONE));
            }
        }
        let value = self.assemble(&mut path);
        let mut flags = self.effects(&items);
        match temporary {
            Some(temporary) => {
                items.extend([self.push(ExprKind::Assign(temporary, value), path.ty, ExprFlags::EFFECT), temporary]);
                flags = ExprFlags::EFFECT.with(ExprFlags::PLACE);
            }
            None => items.push(value),
        }
        let items = self.body.operands.push_list(&items);
        self.push(ExprKind::Sequence(items), path.ty, flags)
    }

    fn assemble(&mut self, path: &mut Path) -> ExprId {
        let whole = path.ty;
        if let Some(place) = self.place(path, ExprFlags::NONE) {
            return self.push(ExprKind::Load(place), whole, ExprFlags::NONE);
        }
        let mut parts = Vec::new();
        for position in 0..self.types.part_count(whole).unwrap_or(0) {
            path.steps.push((whole, Step::Fixed(position)));
            path.ty = self.types.part(whole, position);
            parts.push(self.assemble(path));
            path.steps.pop();
        }
        path.ty = whole;
        self.op(Op::CompositeConstruct, whole, &parts)
    }

    fn global(&mut self, id: GlobalId) -> ExprId {
        self.push(ExprKind::Global(id), self.globals[id].ty, ExprFlags::PLACE)
    }

    fn select(&mut self, base: ExprId, step: Step) -> ExprId {
        let (kind, position, flags) = match step {
            Step::Fixed(position) => (ExprKind::Part(base, position), position, self.effects(&[base])),
            Step::Computed(index) => (ExprKind::Index(base, index), 0, self.effects(&[base, index])),
        };
        self.push(kind, self.types.part(self.body.exprs[base].ty, position), flags.with(ExprFlags::PLACE))
    }

    fn op(&mut self, op: Op, ty: TypeId, operands: &[ExprId]) -> ExprId {
        let list = self.body.operands.push_list(operands);
        self.push(ExprKind::Op(op, list), ty, self.effects(operands))
    }

    fn effects(&self, exprs: &[ExprId]) -> ExprFlags {
        exprs.iter().fold(ExprFlags::NONE, |all, &expr| all.with(self.body.exprs[expr].flags.only(ExprFlags::EFFECT)))
    }

    fn push(&mut self, kind: ExprKind, ty: TypeId, flags: ExprFlags) -> ExprId {
        self.body.exprs.push(Expr { kind, ty, flags, span: self.span })
    }
}
