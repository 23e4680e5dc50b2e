//! Ways around the expressions of a body.

use spirv::Op;

use super::{Body, ExprId, ExprKind, Global};
use crate::arena::Arena;
use crate::types::{Traits, Type, Types};

impl Body {
    /// The place or value that `expr` is a part of, or merely stands for.
    #[inline]
    pub(crate) fn base_of(&self, expr: ExprId) -> Option<ExprId> {
        match self.exprs[expr].kind {
            ExprKind::Part(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Reuse(base) => {
                Some(base)
            }
            ExprKind::Sequence(steps) => self.operands[steps].last().copied(),
            _ => None,
        }
    }

    /// The variable, dereference or value at the bottom of [`Self::base_of`].
    pub(crate) fn root_of(&self, mut expr: ExprId) -> ExprId {
        while let Some(base) = self.base_of(expr) {
            expr = base;
        }
        expr
    }

    /// The traits of a place's variable and of the members on the way to it.
    pub(crate) fn traits_along(&self, types: &Types, globals: &Arena<Global>, mut place: ExprId) -> Traits {
        let mut traits = Traits::NONE;
        loop {
            match self.exprs[place].kind {
                ExprKind::Local(local) => return traits.with(self.locals[local].traits),
                ExprKind::Global(global) => return traits.with(globals[global].qualifiers.traits),
                ExprKind::Part(base, position) => {
                    if let Type::Struct(id) = types.get(self.exprs[base].ty) {
                        traits.insert(types.structs[id].members[position as usize].qualifiers.traits);
                    }
                    place = base;
                }
                _ => match self.base_of(place) {
                    Some(base) => place = base,
                    None => return traits,
                },
            }
        }
    }

    /// The traits of the variables and members that a buffer reference was read from, through any arithmetic.
    pub(crate) fn traits_of_holders(&self, types: &Types, globals: &Arena<Global>, mut reference: ExprId) -> Traits {
        let mut traits = Traits::NONE;
        loop {
            reference = match self.exprs[reference].kind {
                ExprKind::Load(place) | ExprKind::Assign(place, _)
                    if matches!(types.get(self.exprs[place].ty), Type::Reference(_)) =>
                {
                    traits.insert(self.traits_along(types, globals, place));
                    self.root_of(place)
                }
                ExprKind::Deref(from) | ExprKind::Reuse(from) => from,
                ExprKind::Sequence(steps) if !steps.is_empty() => self.root_of(reference),
                ExprKind::Op(Op::ConvertUToPtr | Op::ConvertPtrToU | Op::IAdd | Op::ISub, operands) => {
                    match self.operands[operands] {
                        [_, second] if matches!(self.exprs[second].kind, ExprKind::Op(Op::ConvertPtrToU, _)) => second,
                        ref all => all[0],
                    }
                }
                _ => return traits,
            };
        }
    }

    /// Calls `visit` with each operand that `expr` evaluates, in order.
    pub(crate) fn for_each_operand(&self, expr: ExprId, mut visit: impl FnMut(ExprId)) {
        use ExprKind::*;
        match self.exprs[expr].kind {
            Error | Constant(_) | Literal(_) | String(_) | TypeOperand | Local(_) | Global(_) | Reuse(_) => {}
            Deref(only)
            | Part(only, _)
            | Swizzle(only, _)
            | Load(only)
            | AddressOf(only)
            | ArrayLength(only)
            | ArrayStride(only)
            | NonUniform(only) => visit(only),
            Index(first, second) | Assign(first, second) => [first, second].into_iter().for_each(visit),
            Conditional(first, second, third) => [first, second, third].into_iter().for_each(visit),
            Op(_, operands) | Math(_, operands) | Foreign { operands, .. } | Call(_, operands) | Sequence(operands) => {
                self.operands[operands].iter().copied().for_each(visit);
            }
        }
    }
}
