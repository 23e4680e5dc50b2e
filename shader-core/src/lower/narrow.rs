//! Conversions, arranged so that 8- and 16-bit numbers that are only stored need no arithmetic capability.
//!
//! The storage capabilities allow nothing but loads, stores and changes of width. So a narrow number is widened
//! before it is swizzled or turned into another kind, and narrowed last.

use spirv::Op;

use super::Lowerer;
use super::expression::result_flags;
use crate::ir::{Contents, InstFlags, Kind, Operand, widening};
use crate::tree::{Expr, ExprId};
use crate::types::{Scalar, Shape, TypeId};

fn is_narrow(scalar: Scalar) -> bool {
    Contents::of(scalar).has(Contents::NARROW)
}

impl Lowerer<'_> {
    pub(super) fn conversion(&mut self, op: Op, operand: ExprId, expr: &Expr) -> Operand {
        let first_new = self.function.insts.len();
        let mut value = self.value(operand);
        self.span = expr.span;
        let flags = result_flags(expr);
        let (Some(from), Some(to)) = (self.body.exprs[operand].ty.shape(), expr.ty.shape()) else {
            return self.add(Kind::Op(op), expr.ty, flags, &[value]);
        };
        let changes_kind = !matches!(op, Op::FConvert | Op::SConvert | Op::UConvert);
        if is_narrow(from.scalar) && !is_narrow(to.scalar) {
            if !changes_kind {
                return self.widen(op, value, first_new, to, flags);
            }
            let (scalar, widen) = widening(from.scalar);
            value = self.widen(widen, value, first_new, Shape { scalar, ..from }, flags);
        } else if is_narrow(to.scalar) && !is_narrow(from.scalar) && changes_kind {
            // Exact for every result that is defined and finite.
            let (scalar, narrowing) = widening(to.scalar);
            value = self.add(Kind::Op(op), to.of(scalar), flags, &[value]);
            return self.add(Kind::Op(narrowing), expr.ty, flags, &[value]);
        }
        self.add(Kind::Op(op), expr.ty, flags, &[value])
    }

    /// Converts `value`, ahead of the swizzle that made it if there is one. Nothing else uses the
    /// instructions from `first_new` on.
    fn widen(&mut self, op: Op, value: Operand, first_new: usize, to: Shape, flags: InstFlags) -> Operand {
        let swizzled =
            self.definition(value).and_then(|inst| match (inst.kind, &self.function.operands[inst.operands]) {
                (Kind::Op(Op::VectorShuffle), [first, second, components @ ..]) if first == second => {
                    Some((*first, components.to_vec()))
                }
                _ => None,
            });
        let Some((vector, components)) = swizzled else { return self.add(Kind::Op(op), to.ty(), flags, &[value]) };
        if self.function.body.last().is_some_and(|&last| Operand::Value(last) == value && last.index() >= first_new) {
            self.function.body.pop();
        }
        let whole = self.type_of(vector).shape().map_or(TypeId::ERROR, |shape| shape.of(to.scalar));
        let converted = self.add(Kind::Op(op), whole, flags, &[vector]);
        let base = self.stack.len();
        self.stack.extend([converted, converted].into_iter().chain(components));
        self.add_from_stack(Kind::Op(Op::VectorShuffle), to.ty(), flags, base)
    }

    /// A component of `vector`, taken ahead of the conversion that has narrowed it if there is one.
    pub(super) fn component_to_store(&mut self, vector: Operand, position: u32, scalar: Scalar) -> Operand {
        let ty = TypeId::scalar(scalar);
        let narrowing = self.definition(vector).filter(|_| is_narrow(scalar)).and_then(|inst| match inst.kind {
            Kind::Op(op @ (Op::FConvert | Op::SConvert | Op::UConvert)) => {
                Some((op, self.function.operands[inst.operands.at(0)]))
            }
            _ => None,
        });
        let Some((op, source)) = narrowing else { return self.extract(vector, position, ty) };
        let source_type = self.type_of(source);
        let component = self.extract(source, position, self.module.types.part(source_type, position));
        self.add_op(op, ty, &[component])
    }
}
