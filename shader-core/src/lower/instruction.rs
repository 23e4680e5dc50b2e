//! The instructions that the tree names itself.

use spirv::Op;

use super::Lowerer;
use super::expression::result_flags;
use super::memory_model::{Direction, MEMORY_QUALIFIERS};
use crate::SpirvVersion;
use crate::arena::List;
use crate::ir::{InstFlags, Kind, OpClass, Operand, variable_operand};
use crate::symbol::Symbol;
use crate::tree::{Expr, ExprFlags, ExprId};
use crate::types::{Traits, TypeId};

impl Lowerer<'_> {
    /// Evaluates `operands` onto the stack, and tells where they start.
    #[inline]
    pub(super) fn push_operands(&mut self, operands: List<ExprId>) -> usize {
        let base = self.stack.len();
        let mut rest = &self.body.operands[operands];
        while let [first, tail @ ..] = rest {
            let operand = self.value(*first);
            self.stack.push(operand);
            rest = tail;
        }
        base
    }

    pub(super) fn core_instruction(&mut self, op: Op, operands: List<ExprId>, expr: &Expr) -> Operand {
        let class = OpClass::of(op);
        match class {
            OpClass::Conversion if operands.len() == 1 => {
                return self.conversion(op, self.body.operands[operands.at(0)], expr);
            }
            OpClass::MatrixTransfer => return self.matrix_transfer(op, operands, expr),
            _ => {}
        }
        let base = self.push_operands(operands);
        self.span = expr.span;
        let mut flags = result_flags(expr);
        match class {
            OpClass::Texel { mask_at } => {
                self.function.needs_legalizing |= variable_operand(op, &self.stack[base..]).is_some();
                flags.insert(self.complete_image_operands(op, base, mask_at as usize));
            }
            OpClass::Atomic => {
                let traits = self.stack.get(base).map_or(Traits::NONE, |&pointer| self.qualifiers_of(pointer));
                self.complete_semantics(base + 1, 1 + (op == Op::AtomicCompareExchange) as usize, traits);
            }
            OpClass::Barrier => self.complete_semantics(base + (op == Op::ControlBarrier) as usize, 1, Traits::NONE),
            OpClass::Stop => return self.stop(op, base),
            OpClass::Handle if op == Op::ImageTexelPointer => return self.texel_pointer(base, expr.ty),
            OpClass::Handle => {}
            _ => self.holds(expr.ty),
        }
        self.add_from_stack(Kind::Op(op), expr.ty, flags, base)
    }

    pub(super) fn foreign_instruction(
        &mut self,
        set: Symbol,
        opcode: u32,
        operands: List<ExprId>,
        expr: &Expr,
    ) -> Operand {
        let base = self.push_operands(operands);
        self.span = expr.span;
        let saturated = if expr.flags.has(ExprFlags::SATURATED) { InstFlags::SATURATED } else { InstFlags::NONE };
        match Op::from_u32(opcode).filter(|_| set == Symbol::EMPTY) {
            Some(op) if matches!(OpClass::of(op), OpClass::Stop) => self.stop(op, base),
            _ => self.add_from_stack(Kind::Foreign { set, opcode }, expr.ty, result_flags(expr).with(saturated), base),
        }
    }

    fn texel_pointer(&mut self, base: usize, ty: TypeId) -> Operand {
        let traits = self.stack.get(base).map_or(Traits::NONE, |&image| self.qualifiers_of(image));
        let pointer = self.add_from_stack(Kind::Op(Op::ImageTexelPointer), ty, InstFlags::NONE, base);
        if traits.has(MEMORY_QUALIFIERS) {
            self.qualified.push((pointer, traits));
        }
        pointer
    }

    fn stop(&mut self, mut op: Op, base: usize) -> Operand {
        if op == Op::Kill && self.version >= SpirvVersion::V1_6 {
            // SPIR-V 1.6 deprecates `OpKill`. Demoting keeps derivatives defined, but a loop may count on being left.
            if !self.jumps.in_loop() {
                return self.add_from_stack(
                    Kind::Op(Op::DemoteToHelperInvocation),
                    TypeId::VOID,
                    InstFlags::NONE,
                    base,
                );
            }
            op = Op::TerminateInvocation;
        }
        if self.jumps.in_loop_step {
            self.session
                .reports
                .error(self.span, "the invocation cannot end in the step or the closing test of a loop");
        }
        self.add_from_stack(Kind::Stop(op), TypeId::VOID, InstFlags::NONE, base);
        self.live = false;
        Operand::Undefined(TypeId::VOID)
    }

    /// The load or store of a cooperative matrix, whose first operand is a place.
    fn matrix_transfer(&mut self, op: Op, operands: List<ExprId>, expr: &Expr) -> Operand {
        self.needs_memory_model = true;
        let base = self.stack.len();
        let Some((&first, rest)) = self.body.operands[operands].split_first() else {
            return Operand::Undefined(expr.ty);
        };
        let place = self.addressable(first);
        let pointer = self.pointer(&place);
        self.stack.push(pointer);
        for &operand in rest {
            let operand = self.value(operand);
            self.stack.push(operand);
        }
        self.span = expr.span;
        let (direction, up_to_stride) =
            if op == Op::CooperativeMatrixLoadKHR { (Direction::Read, 3) } else { (Direction::Write, 4) };
        let mut flags = InstFlags::NONE;
        if operands.len() == up_to_stride && self.has_memory_operands(&place) {
            flags = self.push_memory_operands(&place, direction);
        }
        self.add_from_stack(Kind::Op(op), expr.ty, flags, base)
    }
}
