//! Identities that hold for every operand. For floats that includes NaNs, infinities and the sign of zero.

use spirv::Op;

use super::{Floats, Simplifier};
use crate::fold::float_value;
use crate::ir::{InstFlags, InstId, Operand};
use crate::types::Shape;

impl Simplifier<'_> {
    pub(super) fn identity(&mut self, id: InstId, op: Op) -> Option<Operand> {
        let ty = self.editor.function.insts[id].ty;
        let shape = ty.shape()?;
        let value = match *self.editor.operands(id) {
            [operand] => self.unary(id, op, operand),
            [left, right] if shape.scalar.is_float() => self.float(id, op, shape, left, right),
            [left, right] => self.integer(id, op, shape, left, right),
            _ => None,
        }?;
        // Integer instructions may mix signs.
        (self.editor.type_of(value) == ty).then_some(value)
    }

    fn unary(&mut self, id: InstId, op: Op, operand: Operand) -> Option<Operand> {
        use Op::*;
        match (op, self.editor.definition(operand)) {
            (SNegate | FNegate | Not | LogicalNot | Transpose, Some((inner, &[value]))) if inner == op => {
                return Some(value);
            }
            (Bitcast, Some((Bitcast, &[value]))) if self.is_number(value) => {
                self.editor.set_operands(id, &[value]);
                return Some(value);
            }
            (Bitcast, _) => return Some(operand),
            (LogicalNot, Some((comparison, &[left, right]))) => {
                self.editor.rewrite(id, opposite(comparison)?, &[left, right]);
            }
            _ => {}
        }
        None
    }

    fn is_number(&self, value: Operand) -> bool {
        matches!(value, Operand::Value(id) if self.editor.function.insts[id].ty.shape().is_some())
    }

    fn integer(&mut self, id: InstId, op: Op, shape: Shape, mut left: Operand, mut right: Operand) -> Option<Operand> {
        use Op::*;
        let commutes = matches!(op, IAdd | IMul | BitwiseAnd | BitwiseOr | BitwiseXor | IEqual | INotEqual)
            || matches!(op, LogicalAnd | LogicalOr | LogicalEqual | LogicalNotEqual);
        if commutes && matches!(left, Operand::Constant(_)) {
            (left, right) = (right, left);
        }
        let ones = u64::MAX >> (64 - shape.scalar.bits());
        match (op, self.uniform_bits(right)) {
            (IAdd | ISub | BitwiseOr | BitwiseXor | LogicalOr | LogicalNotEqual, Some(0)) => Some(left),
            (ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic, Some(0)) => Some(left),
            (IMul | UDiv | SDiv | LogicalAnd | LogicalEqual, Some(1)) => Some(left),
            (IMul | BitwiseAnd | LogicalAnd, Some(0)) | (LogicalOr, Some(1)) => Some(right),
            (BitwiseAnd, Some(bits)) if bits == ones => Some(left),
            (BitwiseOr, Some(bits)) if bits == ones => Some(right),
            (BitwiseAnd | BitwiseOr | LogicalAnd | LogicalOr, _) if left == right => Some(left),
            (ISub | BitwiseXor, _) if left == right && shape.scalar.bits() >= 32 => {
                Some(Operand::Constant(self.editor.module.constants.zero(shape.ty())))
            }
            (INotEqual, Some(0)) => match self.editor.definition(left)? {
                (Select, &[condition, yes, no]) if self.uniform_bits(yes)? != 0 && self.uniform_bits(no)? == 0 => {
                    Some(condition)
                }
                _ => None,
            },
            (IAdd | IMul | BitwiseAnd | BitwiseOr | BitwiseXor, Some(_)) => self.gather_constants(id, op, left, right),
            _ => None,
        }
    }

    /// Rewrites `(x op a) op b` as `x op (a op b)`.
    fn gather_constants(&mut self, id: InstId, op: Op, left: Operand, outer: Operand) -> Option<Operand> {
        let (inner_op, &[one, other]) = self.editor.definition(left)? else { return None };
        let (value, inner) = if self.uniform_bits(one).is_some() { (other, one) } else { (one, other) };
        let ty = self.editor.function.insts[id].ty;
        if inner_op == op && self.uniform_bits(inner).is_some() && self.editor.type_of(inner) == ty {
            let both = self.emit(op, ty, InstFlags::NONE, &[inner, outer]);
            self.editor.set_operands(id, &[value, both]);
        }
        None
    }

    fn float(&mut self, id: InstId, op: Op, shape: Shape, left: Operand, right: Operand) -> Option<Operand> {
        use Op::*;
        if self.settings.floats == Floats::Untouched {
            return None;
        }
        let is = |operand, wanted: f64| {
            self.uniform_bits(operand).is_some_and(|bits| float_value(shape.scalar, bits).to_bits() == wanted.to_bits())
        };
        // Even an exact operation is a barrier to contraction when it is precise.
        if self.editor.function.insts[id].flags.has(InstFlags::PRECISE) {
            return None;
        }
        match op {
            FMul | FDiv | VectorTimesScalar | MatrixTimesScalar if is(right, 1.0) => return Some(left),
            FMul if is(left, 1.0) => return Some(right),
            FSub if is(right, 0.0) => return Some(left),
            FAdd if is(right, -0.0) => return Some(left),
            FAdd if is(left, -0.0) => return Some(right),
            _ => {}
        }
        let negated = |operand| match operand {
            Operand::Value(value) if self.editor.function.insts[value].flags.has(InstFlags::PRECISE) => None,
            _ => self.editor.definition(operand).filter(|inst| inst.0 == FNegate).map(|inst| inst.1[0]),
        };
        match (op, negated(left), negated(right)) {
            (FAdd, _, Some(right)) => self.editor.rewrite(id, FSub, &[left, right]),
            (FAdd, Some(left), _) => self.editor.rewrite(id, FSub, &[right, left]),
            (FSub, _, Some(right)) => self.editor.rewrite(id, FAdd, &[left, right]),
            (FMul | FDiv, Some(left), Some(right)) => self.editor.set_operands(id, &[left, right]),
            (FMul, ..) if shape.is_vector() => {
                let (vector, scalar) = match (self.splatted(left), self.splatted(right)) {
                    (_, Some(scalar)) => (left, scalar),
                    (scalar, None) => (right, scalar?),
                };
                self.editor.rewrite(id, VectorTimesScalar, &[vector, scalar]);
            }
            _ => {}
        }
        None
    }

    /// The scalar that a vector is constructed from alone.
    fn splatted(&mut self, vector: Operand) -> Option<Operand> {
        let (Op::CompositeConstruct, &[first, ref rest @ ..]) = self.editor.definition(vector)? else { return None };
        let is_repeated = rest.iter().all(|&part| part == first);
        (is_repeated && self.editor.type_of(first).shape()?.is_scalar()).then_some(first)
    }
}

/// The comparison that holds exactly when this one does not.
fn opposite(comparison: Op) -> Option<Op> {
    use Op::*;
    // Devices are careless with the other unordered comparisons, which the languages cannot spell.
    let pairs = [
        (IEqual, INotEqual),
        (ULessThan, UGreaterThanEqual),
        (SLessThan, SGreaterThanEqual),
        (UGreaterThan, ULessThanEqual),
        (SGreaterThan, SLessThanEqual),
        (LogicalEqual, LogicalNotEqual),
        (FOrdEqual, FUnordNotEqual),
    ];
    pairs
        .into_iter()
        .find_map(|(one, other)| (comparison == one).then_some(other).or((comparison == other).then_some(one)))
}
