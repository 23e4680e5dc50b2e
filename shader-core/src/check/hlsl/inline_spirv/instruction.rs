//! Calls of functions that stand for an instruction.

use spirv::Op;

use super::Operands;
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Known};
use crate::check::hlsl::declare::{Callable, CallableId};
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::Value;
use crate::symbol::Symbol;
use crate::tree::{ExprId, ExprKind};
use crate::types::{ForeignOperand, TypeId};

impl Checker<'_> {
    /// The call of a function that stands for the instruction in `known`.
    pub(crate) fn call_instruction(&mut self, id: CallableId, known: Known, arguments: &[Value]) -> Value {
        let (&Callable { result, attributes, .. }, mut operands) = (self.callable(id), Vec::new());
        self.require(attributes);
        for (position, &argument) in arguments.iter().enumerate() {
            let parameter = self.callable(id).parameters[position];
            if self.attribute(parameter.attributes, Attr::ByLiteral).is_some() {
                operands.push(self.literal_operand(argument, parameter.ty));
            } else if self.attribute(parameter.attributes, Attr::ByReference).is_some() || parameter.is_output() {
                operands.push(self.pointer_operand(argument, parameter.ty));
            } else {
                operands.push(self.convert(argument, parameter.ty));
            }
        }
        let lowered = self.lower(result);
        let is_declaration = (Op::TypeVoid as u32..=Op::SpecConstantOp as u32).contains(&known.number);
        let instruction = if known.text == Symbol::EMPTY && is_declaration {
            self.constant_instruction(known.number, lowered, &operands)
        } else {
            self.b.foreign(known.text, known.number, lowered, &operands)
        };
        self.computed(result, instruction)
    }

    /// Types and constants cannot stand in a function, so a constant becomes one of the module's own.
    fn constant_instruction(&mut self, opcode: u32, ty: TypeId, operands: &[ExprId]) -> ExprId {
        let number = ty.shape().filter(|shape| shape.is_scalar() && !shape.scalar.is_bool()).map(|shape| shape.scalar);
        let word = |operand: &ExprId| match self.b.body.exprs[*operand].kind {
            ExprKind::Literal(word) => Some(u64::from(word)),
            _ => None,
        };
        let words: Option<Vec<u64>> = operands.iter().map(word).collect();
        match (Op::from_u32(opcode), number, words.as_deref()) {
            _ if operands.iter().any(|&operand| self.b.is_error(operand)) => self.b.error(),
            (Some(Op::Constant), Some(scalar), Some(&[bits])) if scalar.size() <= 4 => self.b.scalar(scalar, bits),
            (Some(Op::Constant), Some(scalar), Some(&[low, high])) if scalar.size() == 8 => {
                self.b.scalar(scalar, high << 32 | low)
            }
            (Some(Op::ConstantNull), _, Some([])) if ty != TypeId::VOID => self.b.zero(ty),
            _ => self.wrong_expr(self.b.span, "a call can declare only a null constant, or a number from literals"),
        }
    }

    fn literal_operand(&mut self, argument: Value, ty: Ty) -> ExprId {
        let value = Value::tree(ty, self.convert(argument, ty), argument.span);
        match self.constant_operand(value, Operands::Literals) {
            Some(ForeignOperand::Literal(word)) => self.b.literal(word),
            _ => self.b.error(),
        }
    }

    fn pointer_operand(&mut self, argument: Value, ty: Ty) -> ExprId {
        match self.as_place(argument).filter(|_| argument.ty.is(ty)) {
            Some(place) => {
                self.b.mark_written(place);
                place
            }
            None => self
                .wrong_expr(argument.span, format!("this operand must be a variable of type `{}`", self.describe(ty))),
        }
    }
}
