//! Adding instructions and variables to the function that is being lowered.

use spirv::{Op, StorageClass};

use super::Lowerer;
use super::place::Place;
use crate::arena::List;
use crate::ir::{Contents, Facts, Inst, InstFlags, InstId, Kind, Operand, SourceVariable, SourceVariableId};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{Global, Local};
use crate::types::{Qualifiers, Traits, Type, TypeId};
use crate::{DebugInfo, limits};

/// The traits of a local that bear on each access to it.
pub(super) const OF_LOCALS: Traits = Traits::RELAXED_PRECISION.with(Traits::NON_UNIFORM);

impl Lowerer<'_> {
    #[inline]
    pub(super) fn add(&mut self, kind: Kind, ty: TypeId, flags: InstFlags, operands: &[Operand]) -> Operand {
        let operands = self.function.operands.push_list(operands);
        self.append(kind, ty, flags, operands)
    }

    pub(super) fn add_op(&mut self, op: Op, ty: TypeId, operands: &[Operand]) -> Operand {
        self.add(Kind::Op(op), ty, InstFlags::NONE, operands)
    }

    /// Adds an instruction whose operands are those on the stack from `base` up, and takes them off.
    #[inline]
    pub(super) fn add_from_stack(&mut self, kind: Kind, ty: TypeId, flags: InstFlags, base: usize) -> Operand {
        let operands = self.function.operands.push_list(&self.stack.as_slice()[base..]);
        self.stack.truncate(base);
        self.append(kind, ty, flags, operands)
    }

    pub(super) fn mark(&mut self, marker: Kind) {
        self.append(marker, TypeId::VOID, InstFlags::NONE, List::EMPTY);
    }

    /// Ends the region. Tells whether its end can be reached.
    pub(super) fn terminate(&mut self, terminator: Kind, operands: &[Operand]) -> bool {
        if self.live {
            self.add(terminator, TypeId::VOID, InstFlags::NONE, operands);
        }
        std::mem::replace(&mut self.live, false)
    }

    /// Starts a region.
    pub(super) fn begin(&mut self, marker: Kind) {
        self.live = true;
        self.mark(marker);
    }

    /// Closes a construct.
    pub(super) fn end(&mut self, reached: bool) {
        self.begin(Kind::End);
        if !reached {
            self.terminate(Kind::Stop(Op::Unreachable), &[]);
        }
    }

    fn append(&mut self, kind: Kind, ty: TypeId, flags: InstFlags, operands: List<Operand>) -> Operand {
        if !self.live {
            return Operand::Undefined(ty);
        }
        let inst = self.function.insts.push(Inst { kind, ty, flags, operands, span: self.span, scope: self.scope });
        self.function.body.push(inst);
        if self.budget == 1 {
            let message = format!("the shader needs more than {} instructions", limits::INSTRUCTIONS);
            self.session.reports.error(self.span, message);
        }
        self.budget -= (self.budget > 0) as usize;
        Operand::Value(inst)
    }

    pub(super) fn definition(&self, operand: Operand) -> Option<&Inst> {
        if let Operand::Value(inst) = operand { Some(&self.function.insts[inst]) } else { None }
    }

    #[inline]
    pub(super) fn type_of(&mut self, operand: Operand) -> TypeId {
        self.module.type_of(&self.function, operand)
    }

    #[inline]
    pub(super) fn facts(&mut self, ty: TypeId) -> Facts {
        self.module.facts.of(&self.module.types, ty)
    }

    #[inline]
    pub(super) fn pointer_type(&mut self, storage: StorageClass, pointee: TypeId) -> TypeId {
        self.module.types.intern(Type::Pointer(storage, pointee))
    }

    #[inline]
    pub(super) fn uint(&mut self, value: u32) -> Operand {
        Operand::Constant(self.module.constants.u32(value))
    }

    pub(super) fn constant_integer(&self, operand: Operand) -> Option<i128> {
        if let Operand::Constant(constant) = operand { self.module.constants.integer(constant) } else { None }
    }

    pub(super) fn extract(&mut self, composite: Operand, position: u32, ty: TypeId) -> Operand {
        self.add_op(Op::CompositeExtract, ty, &[composite, Operand::Literal(position)])
    }

    /// Notes that values of this type are treated as data.
    #[inline]
    pub(super) fn holds(&mut self, ty: TypeId) {
        if ty.index() > TypeId::VOID.index() {
            let contents = self.facts(ty).contents;
            self.function.needs_legalizing |= contents.has(Contents::OPAQUE);
            self.needs_memory_model |= contents.has(Contents::COOPERATIVE_MATRIX);
        }
    }

    pub(super) fn temporary(&mut self, ty: TypeId) -> Place {
        self.variable(&Local { name: Symbol::EMPTY, span: Span::NONE, ty, traits: Traits::NONE, written: true }, None)
    }

    pub(super) fn variable(&mut self, local: &Local, parameter: Option<u32>) -> Place {
        let Local { name, span, ty, traits, .. } = *local;
        if ty.index() > TypeId::VOID.index() && self.facts(ty).contents.has(Contents::RAY_STATE) {
            // Such state cannot be copied, and without recursion one variable serves every call.
            let global =
                self.module.globals.push(Global::new(name, span, ty, StorageClass::Private, Qualifiers::default()));
            return self.global_place(global);
        }
        self.holds(ty);
        let kind = Kind::Variable(self.source_variable(local, parameter));
        let pointer = self.pointer_type(StorageClass::Function, ty);
        let flags = variable_flags(traits);
        let inst: InstId =
            self.function.insts.push(Inst { kind, ty: pointer, flags, operands: List::EMPTY, span, scope: self.scope });
        self.variables.push(inst);
        Place::new(Operand::Value(inst), StorageClass::Function, ty, traits.only(OF_LOCALS))
    }

    pub(super) fn source_variable(&mut self, local: &Local, parameter: Option<u32>) -> Option<SourceVariableId> {
        if local.name.index() == 0 || matches!(self.options.debug, DebugInfo::None) {
            return None;
        }
        let Local { name, span, ty, .. } = *local;
        Some(self.module.source_variables.push(SourceVariable { name, span, ty, scope: self.scope, parameter }))
    }
}

pub(super) fn variable_flags(traits: Traits) -> InstFlags {
    let mut flags = InstFlags::NONE;
    if traits.has(Traits::RELAXED_PRECISION) {
        flags.insert(InstFlags::RELAXED);
    }
    if traits.has(Traits::RESTRICT) {
        flags.insert(InstFlags::RESTRICT);
    }
    flags
}
