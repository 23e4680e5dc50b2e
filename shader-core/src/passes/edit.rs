//! Rebuilding the body of a function in one sweep from front to back.

use spirv::{Op, SelectionControl};

use crate::arena::List;
use crate::ir::{Function, Inst, InstFlags, InstId, Kind, Module, Operand, ScopeId};
use crate::source::Span;
use crate::types::{ConstId, TypeId};

/// A function whose body is being rebuilt. Uses come after definitions, so a replacement that is recorded on the way
/// reaches every use.
pub(super) struct Editor<'a> {
    pub(super) module: &'a mut Module,
    pub(super) function: &'a mut Function,
    replacements: Vec<Option<Operand>>,
    /// Where new instructions are said to come from: the place of the last one visited.
    pub(super) span: Span,
    pub(super) scope: ScopeId,
}

impl<'a> Editor<'a> {
    /// Empties the function's body, and gives what it held.
    pub(super) fn begin(module: &'a mut Module, function: &'a mut Function) -> (Self, Vec<InstId>) {
        let room = Vec::with_capacity(function.body.len());
        let old = std::mem::replace(&mut function.body, room);
        let (replacements, span, scope) = (vec![None; function.insts.len()], function.span, function.scope);
        (Self { module, function, replacements, span, scope }, old)
    }

    /// Brings the operands of an old instruction up to date. It is in the new body only once it is kept.
    pub(super) fn visit(&mut self, id: InstId) -> Inst {
        let inst = self.function.insts[id];
        let mut position = 0;
        while position < inst.operands.len() {
            let at = inst.operands.at(position);
            self.function.operands[at] = self.resolve(self.function.operands[at]);
            position += 1;
        }
        (self.span, self.scope) = (inst.span, inst.scope);
        inst
    }

    #[inline(always)]
    pub(super) fn resolve(&self, operand: Operand) -> Operand {
        let replacements = self.replacements.as_slice();
        match operand {
            Operand::Value(id) if id.index() < replacements.len() => match replacements[id.index()] {
                Some(replacement) => replacement,
                None => operand,
            },
            _ => operand,
        }
    }

    /// Makes the later uses of an old instruction use `value`.
    pub(super) fn replace(&mut self, id: InstId, value: Operand) {
        self.replacements[id.index()] = Some(value);
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, id: InstId) {
        self.function.body.push(id);
    }

    /// A new instruction that is not yet in the body.
    pub(super) fn create(&mut self, kind: Kind, ty: TypeId, flags: InstFlags, operands: &[Operand]) -> InstId {
        let operands = self.function.operands.push_list(operands);
        self.function.insts.push(Inst { kind, ty, flags, operands, span: self.span, scope: self.scope })
    }

    pub(super) fn add(&mut self, kind: Kind, ty: TypeId, flags: InstFlags, operands: &[Operand]) -> Operand {
        let id = self.create(kind, ty, flags, operands);
        self.keep(id);
        Operand::Value(id)
    }

    pub(super) fn op(&mut self, op: Op, ty: TypeId, operands: &[Operand]) -> Operand {
        self.add(Kind::Op(op), ty, InstFlags::NONE, operands)
    }

    /// Adds a marker or a terminator.
    pub(super) fn control(&mut self, kind: Kind, operands: &[Operand]) {
        self.add(kind, TypeId::VOID, InstFlags::NONE, operands);
    }

    pub(super) fn variable(&mut self, ty: TypeId, flags: InstFlags) -> Operand {
        let pointer = self.module.types.intern(crate::types::Type::Pointer(spirv::StorageClass::Function, ty));
        self.add(Kind::Variable(None), pointer, flags, &[])
    }

    pub(super) fn store(&mut self, pointer: Operand, value: Operand) {
        self.op(Op::Store, TypeId::VOID, &[pointer, value]);
    }

    /// Opens a switch with one case, which exists only to be left early.
    pub(super) fn open_breakable(&mut self) {
        let zero = self.index(0);
        self.control(Kind::Switch(SelectionControl::NONE), &[zero]);
        self.control(Kind::Case(List::EMPTY), &[]);
    }

    /// Leaves the innermost loop, with `results`, if `condition` is false.
    pub(super) fn break_unless(&mut self, condition: Operand, results: &[Operand]) {
        self.control(Kind::If(SelectionControl::NONE), &[condition]);
        self.control(Kind::Join, &[]);
        self.control(Kind::Else, &[]);
        self.control(Kind::BreakLoop, results);
        self.control(Kind::End, &[]);
    }

    /// Closes an `If` whose first arm has been ended, with an empty second arm.
    pub(super) fn close_without_else(&mut self) {
        self.control(Kind::Else, &[]);
        self.control(Kind::Join, &[]);
        self.control(Kind::End, &[]);
    }

    pub(super) fn set_operands(&mut self, id: InstId, operands: &[Operand]) {
        self.function.insts[id].operands = self.function.operands.push_list(operands);
    }

    /// Turns an instruction into another with the same result.
    pub(super) fn rewrite(&mut self, id: InstId, op: Op, operands: &[Operand]) {
        self.function.insts[id].kind = Kind::Op(op);
        self.set_operands(id, operands);
    }

    #[inline(always)]
    pub(super) fn operands(&self, id: InstId) -> &[Operand] {
        self.function.operands_of(id)
    }

    /// The core instruction that gives `value`, with its operands.
    #[inline]
    pub(super) fn definition(&self, value: Operand) -> Option<(Op, &[Operand])> {
        definition(self.function, value)
    }

    pub(super) fn type_of(&mut self, operand: Operand) -> TypeId {
        self.module.type_of(self.function, operand)
    }

    /// The value of an integer or `bool` that no specialization can change.
    pub(super) fn integer(&self, operand: Operand) -> Option<i128> {
        integer(self.module, operand)
    }

    pub(super) fn index(&mut self, position: u32) -> Operand {
        Operand::Constant(self.module.constants.i32(position as i32))
    }

    pub(super) fn bool(&mut self, value: bool) -> Operand {
        Operand::Constant(self.module.constants.bool(value))
    }
}

#[inline]
pub(super) fn definition(function: &Function, value: Operand) -> Option<(Op, &[Operand])> {
    let Operand::Value(id) = value else { return None };
    let Inst { kind: Kind::Op(op), operands, .. } = function.insts[id] else { return None };
    Some((op, &function.operands[operands]))
}

/// The constant that `operand` is, if no specialization can change it.
#[inline]
pub(super) fn fixed_constant(module: &Module, operand: Operand) -> Option<ConstId> {
    match operand {
        Operand::Constant(constant) if !module.constants[constant].specialized => Some(constant),
        _ => None,
    }
}

pub(super) fn integer(module: &Module, operand: Operand) -> Option<i128> {
    module.constants.integer(fixed_constant(module, operand)?)
}

/// The part of a `ty` that `index` selects, if it is constant and within bounds.
pub(super) fn fixed_index(module: &Module, ty: TypeId, index: Operand) -> Option<u32> {
    let position = u32::try_from(integer(module, index)?).ok()?;
    (position < module.types.part_count(ty)?).then_some(position)
}

/// Runs `change` on a function of `module`, which meanwhile holds an empty one in its place.
pub(super) fn with_function<T>(
    module: &mut Module,
    id: crate::ir::FunctionId,
    change: impl FnOnce(&mut Module, &mut Function) -> T,
) -> T {
    let Function { name, span, result, .. } = module.functions[id];
    let mut function = std::mem::replace(&mut module.functions[id], Function::new(name, span, result));
    let outcome = change(module, &mut function);
    module.functions[id] = function;
    outcome
}
