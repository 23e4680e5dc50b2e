//! Expressions.

use spirv::{GlslStd450Op, Op, SelectionControl};

use super::Lowerer;
use super::memory_model::MEMORY_QUALIFIERS;
use super::place::Access;
use crate::ir::{Contents, InstFlags, Kind, Operand};
use crate::tree::{Expr, ExprFlags, ExprId, ExprKind};
use crate::types::{ConstId, ConstantKind, Scalar, TypeId};

#[inline(always)]
pub(super) fn result_flags(expr: &Expr) -> InstFlags {
    let relaxed = if expr.flags.has(ExprFlags::RELAXED) { InstFlags::RELAXED } else { InstFlags::NONE };
    if expr.flags.has(ExprFlags::PRECISE) { relaxed.with(InstFlags::PRECISE) } else { relaxed }
}

fn passing_over_nan(op: GlslStd450Op) -> GlslStd450Op {
    match op {
        GlslStd450Op::FMin => GlslStd450Op::NMin,
        GlslStd450Op::FMax => GlslStd450Op::NMax,
        GlslStd450Op::FClamp => GlslStd450Op::NClamp,
        _ => op,
    }
}

impl Lowerer<'_> {
    /// Evaluates an expression. For a place that gives its pointer.
    pub(super) fn value(&mut self, id: ExprId) -> Operand {
        let expr = &self.body.exprs[id];
        match expr.kind {
            ExprKind::Constant(constant) if expr.ty.index() < TypeId::VOID.index() => Operand::Constant(constant),
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::Load(place) => {
                let access = self.access(place);
                self.read(access, expr)
            }
            ExprKind::Op(op, operands) => self.core_instruction(op, operands, expr),
            ExprKind::Math(op, operands) => {
                let base = self.push_operands(operands);
                self.span = expr.span;
                let op = if self.options.nan_clamp { passing_over_nan(op) } else { op };
                self.add_from_stack(Kind::Math(op), expr.ty, result_flags(expr), base)
            }
            ExprKind::Assign(place, value) => self.assign(place, value, expr),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, expr),
            ExprKind::Conditional(condition, then, otherwise) => self.conditional(condition, [then, otherwise], expr),
            ExprKind::Literal(word) => Operand::Literal(word),
            ExprKind::String(text) => Operand::String(text),
            ExprKind::TypeOperand => Operand::Type(expr.ty),
            ExprKind::Error => Operand::Undefined(expr.ty),
            ExprKind::Foreign { set, opcode, operands } => self.foreign_instruction(set, opcode, operands, expr),
            ExprKind::ArrayLength(array) => self.array_length(array, expr.span),
            ExprKind::ArrayStride(array) => self.array_stride(array),
            ExprKind::AddressOf(place) => {
                self.function.needs_legalizing = true;
                self.pointer_operand(place)
            }
            ExprKind::NonUniform(operand) => {
                let value = self.value(operand);
                self.non_uniform(value, expr)
            }
            ExprKind::Local(_)
            | ExprKind::Global(_)
            | ExprKind::Deref(_)
            | ExprKind::Part(..)
            | ExprKind::Index(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Sequence(_)
            | ExprKind::Reuse(_) => {
                if expr.is_place() {
                    return self.pointer_operand(id);
                }
                let access = self.access(id);
                self.read(access, expr)
            }
        }
    }

    /// Evaluates an expression for its effects.
    pub(super) fn discard(&mut self, id: ExprId) {
        self.access(id);
    }

    fn pointer_operand(&mut self, place: ExprId) -> Operand {
        let place = self.addressable(place);
        let pointer = self.pointer(&place);
        if place.traits.has(MEMORY_QUALIFIERS) {
            self.qualified.push((pointer, place.traits));
        }
        pointer
    }

    fn constant(&mut self, id: ConstId) -> Operand {
        let constant = self.module.constants[id];
        match constant.kind {
            ConstantKind::Literal(word) => Operand::Literal(word),
            _ if self.facts(constant.ty).contents.has(Contents::OPAQUE) => {
                self.function.needs_legalizing = true;
                Operand::Constant(id)
            }
            _ if self.facts(constant.ty).contents.has(Contents::REFERENCE) => self.with_null_references(id),
            _ => Operand::Constant(id),
        }
    }

    /// SPIR-V has no constant addresses, so a constant that holds some is put together at run time.
    fn with_null_references(&mut self, id: ConstId) -> Operand {
        let constant = self.module.constants[id];
        let Some(count) = self.module.types.part_count(constant.ty) else {
            let zero = Operand::Constant(self.module.constants.zero(TypeId::vector(Scalar::U32, 2)));
            return self.add_op(Op::Bitcast, constant.ty, &[zero]);
        };
        let base = self.stack.len();
        for position in 0..count {
            if self.budget == 0 || !self.live {
                break;
            }
            let part = match constant.kind {
                ConstantKind::Composite(parts) => self.module.constants[parts][position as usize],
                _ => self.module.constants.zero(self.module.types.part(constant.ty, position)),
            };
            let part = self.constant(part);
            self.stack.push(part);
        }
        self.add_from_stack(Kind::Op(Op::CompositeConstruct), constant.ty, InstFlags::NONE, base)
    }

    /// Stores the initial values that SPIR-V cannot give to a variable.
    pub(super) fn initialize_references(&mut self) {
        for &(global, initializer) in self.late_initializers {
            let (place, value) = (self.global_place(global), self.constant(initializer));
            self.store(&place, value);
        }
    }

    fn assign(&mut self, place: ExprId, value: ExprId, expr: &Expr) -> Operand {
        let place = self.access(place);
        let value = self.value(value);
        self.span = expr.span;
        match &place {
            Access::Place(place) => self.store(place, value),
            Access::Value(_) => {
                self.session.reports.error(expr.span, "this cannot be assigned to");
            }
        }
        value
    }

    pub(super) fn non_uniform(&mut self, value: Operand, expr: &Expr) -> Operand {
        self.span = expr.span;
        self.module.has_non_uniform = true;
        let ty = self.type_of(value);
        match value {
            Operand::Value(inst) if self.facts(ty).contents.has(Contents::OPAQUE) => {
                // A resource is marked where it stands, since a sampled image may not be copied.
                self.function.insts[inst].flags.insert(InstFlags::NON_UNIFORM);
                value
            }
            Operand::Value(_) => {
                self.add(Kind::Op(Op::CopyObject), ty, result_flags(expr).with(InstFlags::NON_UNIFORM), &[value])
            }
            _ => value,
        }
    }

    fn conditional(&mut self, condition: ExprId, arms: [ExprId; 2], expr: &Expr) -> Operand {
        let condition = self.value(condition);
        if !self.live {
            return Operand::Undefined(expr.ty);
        }
        self.span = expr.span;
        self.add(Kind::If(SelectionControl::NONE), TypeId::VOID, InstFlags::NONE, &[condition]);
        let has_value = expr.ty != TypeId::VOID;
        let mut reached = false;
        for (position, arm) in arms.into_iter().enumerate() {
            if position == 1 {
                self.begin(Kind::Else);
            }
            let value = [self.value(arm)];
            reached |= self.terminate(Kind::Join, &value[..has_value as usize]);
        }
        self.span = expr.span;
        self.end(reached);
        if !has_value {
            return Operand::Undefined(TypeId::VOID);
        }
        self.holds(expr.ty);
        self.add(Kind::Argument, expr.ty, result_flags(expr).only(InstFlags::RELAXED), &[])
    }

    pub(super) fn sequence(&mut self, items: &[ExprId]) -> Access {
        if self.sequence_slots.is_empty() {
            self.sequence_slots = vec![0; self.body.exprs.len()];
        }
        let mut last = Access::Value(Operand::Undefined(TypeId::VOID));
        for &item in items {
            last = if self.body.exprs[item].is_place() { self.access(item) } else { Access::Value(self.value(item)) };
            self.sequence_items.push(last);
            self.sequence_slots.as_mut_slice()[item.index()] = self.sequence_items.len() as u32;
        }
        last
    }

    pub(super) fn reuse(&mut self, item: ExprId) -> Access {
        match self
            .sequence_slots
            .get(item.index())
            .and_then(|&slot| self.sequence_items.get(slot.checked_sub(1)? as usize))
        {
            Some(&known) => known,
            None => self.access(item),
        }
    }
}
