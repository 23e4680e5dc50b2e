//! Functions, and the instructions in them that do not steer control.

use spirv::{Decoration, Op};

use super::flow::Flow;
use super::section::Section;
use super::{Emitter, Word, limits};
use crate::ir::{Contents, Function, FunctionId, Inst, InstFlags, InstId, Kind, Operand, SourceVariableId};
use crate::symbol::Symbol;
use crate::tree::GlobalId;
use crate::types::{Type, TypeId};

const MATH_SET: &str = "GLSL.std.450";

/// A function's id, and what it names.
#[derive(Clone, Default)]
pub(super) struct Uses {
    id: Word,
    pub(super) globals: Vec<GlobalId>,
    pub(super) callees: Vec<FunctionId>,
}

/// The state of the function that is being emitted.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) id: Word,
    /// The id of each instruction's result, by its number.
    pub(super) values: Vec<Word>,
    /// For each `SampledImage`, by its number, the block that it was last emitted in. Empty until one is met.
    sampled_in: Vec<Word>,
    pub(super) globals: Vec<GlobalId>,
    callees: Vec<FunctionId>,
    variable_count: usize,
    /// The start of the first block, and what follows that.
    variables: Section,
    pub(super) code: Section,
    pub(super) flow: Flow,
}

impl<'a> Emitter<'a> {
    pub(super) fn function_id(&mut self, function: FunctionId) -> Word {
        if self.uses[function.index()].id == 0 {
            self.uses[function.index()].id = self.new_id();
            self.queue.push(function);
        }
        self.uses[function.index()].id
    }

    pub(super) fn reachable_functions(&mut self) {
        for position in 0..self.module.entry_points.len() {
            self.function_id(self.module.entry_points[position].function);
        }
        self.definitions.reserve(self.functions.items().iter().map(|function| function.body.len() * 4 + 16).sum());
        let mut done = 0;
        while let Some(&function) = self.queue.get(done) {
            self.function(function);
            done += 1;
        }
    }

    fn function(&mut self, id: FunctionId) {
        let function = &self.functions[id];
        self.span = function.span;
        let frame = &mut self.frame;
        (frame.id, frame.variable_count) = (self.uses[id.index()].id, 0);
        frame.values.clear();
        frame.values.resize(function.insts.len(), 0);
        frame.sampled_in.clear();
        frame.variables.len = 0;
        frame.code.len = 0;
        frame.code.reserve(function.body.len() * 5);

        let parameter_count = self.signature(function);
        let first_block = self.new_id();
        self.definitions.put(Op::Label, &[first_block]);
        self.body(function, parameter_count, first_block);
        self.definitions.append(&self.frame.variables);
        self.definitions.append(&self.frame.code);
        self.definitions.put(Op::FunctionEnd, &[]);

        let uses = &mut self.uses[id.index()];
        (uses.globals, uses.callees) =
            (std::mem::take(&mut self.frame.globals), std::mem::take(&mut self.frame.callees));
    }

    /// Emits the head of the function, and tells how many parameters it has.
    fn signature(&mut self, function: &Function) -> usize {
        let mut types = Vec::with_capacity(8);
        types.push(self.type_id(function.result));
        self.require_arithmetic(function.result);
        for &inst in &function.body {
            let Inst { kind: Kind::Parameter(_), ty, .. } = function.insts[inst] else { break };
            types.push(self.type_id(ty));
            self.require_arithmetic(ty);
        }
        let count = types.len() - 1;
        self.check(count, &limits::PARAMETERS);
        let (id, function_type) = (self.frame.id, self.distinct_type(Op::TypeFunction, &types));
        self.definitions.put(Op::Function, &[types[0], id, function.control.bits(), function_type]);
        self.name(id, function.name);
        if function.result_flags.has(InstFlags::RELAXED) {
            self.decorate(id, Decoration::RelaxedPrecision);
        }
        for (&inst, &type_id) in function.body.iter().zip(&types[1..]) {
            let id = self.new_id();
            self.definitions.put(Op::FunctionParameter, &[type_id, id]);
            self.frame.values[inst.index()] = id;
            self.parameter(id, &function.insts[inst]);
        }
        count
    }

    fn parameter(&mut self, id: Word, inst: &Inst) {
        let is_restricted = inst.flags.has(InstFlags::RESTRICT);
        match self.module.types.get(inst.ty) {
            Type::Reference(_) | Type::Pointer(spirv::StorageClass::PhysicalStorageBuffer, _) => {
                self.decorate(id, if is_restricted { Decoration::Restrict } else { Decoration::Aliased });
            }
            Type::Pointer(_, pointee) => self.decorate_holder(id, pointee, is_restricted),
            _ => {}
        }
        self.decorate_result(id, inst);
        if let Kind::Parameter(source) = inst.kind {
            self.name_local(id, source);
        }
    }

    fn name_local(&mut self, id: Word, source: Option<SourceVariableId>) {
        if let Some(source) = source {
            self.name(id, self.module.source_variables[source].name);
        }
    }

    fn variable(&mut self, at: InstId, inst: &Inst, source: Option<SourceVariableId>) -> Word {
        self.frame.variable_count += 1;
        self.check(self.frame.variable_count, &limits::LOCALS);
        let (type_id, id) = (self.type_id(inst.ty), self.new_id());
        self.frame.variables.put(Op::Variable, &[type_id, id, spirv::StorageClass::Function as u32]);
        self.frame.values.as_mut_slice()[at.index()] = id;
        if let Type::Pointer(_, pointee) = self.module.types.get(inst.ty) {
            self.require_arithmetic(pointee);
            self.decorate_holder(id, pointee, inst.flags.has(InstFlags::RESTRICT));
        }
        if inst.flags.has(InstFlags::RELAXED) {
            self.decorate(id, Decoration::RelaxedPrecision);
        }
        self.name_local(id, source);
        id
    }

    /// Emits anything but a marker or a terminator.
    #[inline]
    pub(super) fn instruction(&mut self, function: &Function, at: InstId, inst: &Inst) {
        match inst.kind {
            Kind::Op(Op::SampledImage | Op::Image) if self.is_its_own_image(inst) => {
                self.frame.values[at.index()] = self.operand(function, function.operands_of(at)[0]);
            }
            // It must lie in the block of its user.
            Kind::Op(Op::SampledImage) => self.frame.sampled_in.resize(function.insts.len(), 0),
            Kind::Op(_) if self.heaps.are_used && self.heap_access(function, at) => {}
            Kind::Op(Op::Store)
                if self.narrow_types.has(Contents::NARROW) && self.store_by_narrowing(function, inst) => {}
            Kind::Op(op) => self.operation(function, at, op as u32, &[]),
            Kind::Math(op) => {
                self.require_for_math(op);
                let set = self.math_set();
                self.operation(function, at, Op::ExtInst as u32, &[set, op as u32]);
            }
            Kind::Foreign { set: Symbol::EMPTY, opcode } => self.operation(function, at, opcode, &[]),
            Kind::Foreign { set, opcode } => {
                let set = self.foreign_set(set);
                self.operation(function, at, Op::ExtInst as u32, &[set, opcode]);
            }
            Kind::Call(callee) => {
                self.frame.callees.push(callee);
                let callee = self.function_id(callee);
                self.operation(function, at, Op::FunctionCall as u32, &[callee]);
            }
            Kind::Variable(source) if self.frame.values.as_slice()[at.index()] == 0 => {
                _ = self.variable(at, inst, source)
            }
            _ => {}
        }
    }

    fn is_its_own_image(&self, inst: &Inst) -> bool {
        matches!(self.module.types.get(inst.ty), Type::Image(image) | Type::SampledImage(image) if self.is_never_combined(image))
    }

    /// Emits `at` as `opcode`. An instruction with `leading` operands has a result even if that is void.
    pub(super) fn operation(&mut self, function: &Function, at: InstId, opcode: u32, leading: &[u32]) {
        let inst = &function.insts[at];
        let operands = &function.operands[inst.operands];
        if !self.frame.sampled_in.is_empty() {
            self.repeat_sampled_images(function, operands);
        }
        let start = self.frame.code.len;
        if inst.ty.index() == TypeId::VOID.index() && leading.is_empty() {
            self.frame.code.push(opcode);
        } else {
            let (type_id, id) = (self.type_id(inst.ty), self.new_id());
            self.frame.code.extend(&[opcode, type_id, id]);
            if !leading.is_empty() {
                self.frame.code.extend(leading);
            }
            self.frame.values.as_mut_slice()[at.index()] = id;
            if inst.flags.0 != 0 {
                self.decorate_result(id, inst);
            }
        }
        let mut rest = operands;
        while let &[operand, ref tail @ ..] = rest {
            let word = match (operand, inst.kind) {
                (Operand::Constant(index), Kind::Op(Op::AccessChain)) => self.index_id(index),
                (Operand::Global(global), Kind::Op(Op::TraceNV | Op::ExecuteCallableNV)) => self.location_id(global),
                _ => self.operand(function, operand),
            };
            self.frame.code.push(word);
            rest = tail;
        }
        if self.frame.code.end(start) > limits::INDICES.most {
            self.check_operand_count(inst.kind, operands.len());
        }
        if let Kind::Op(op) | Kind::Stop(op) = inst.kind {
            self.require_for_op(function, op, inst, operands);
        }
        if self.narrow_types.has(Contents::NARROW) {
            self.require_for_narrow_use(function, inst, operands);
        }
    }

    fn check_operand_count(&mut self, kind: Kind, count: usize) {
        match kind {
            Kind::Op(Op::AccessChain | Op::CompositeExtract) => self.check(count - 1, &limits::INDICES),
            Kind::Op(Op::CompositeInsert) => self.check(count - 2, &limits::INDICES),
            _ => self.check(count, &limits::COMPOSITE_PARTS),
        };
    }

    fn repeat_sampled_images(&mut self, function: &Function, operands: &[Operand]) {
        for &operand in operands {
            if let Operand::Value(at) = operand
                && matches!(function.insts[at].kind, Kind::Op(Op::SampledImage))
                && self.frame.sampled_in[at.index()] != self.frame.flow.block
                && !self.is_its_own_image(&function.insts[at])
            {
                self.frame.sampled_in[at.index()] = self.frame.flow.block;
                self.operation(function, at, Op::SampledImage as u32, &[]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn operand(&mut self, function: &Function, operand: Operand) -> u32 {
        match operand {
            Operand::Value(at) => match self.frame.values.as_slice()[at.index()] {
                0 => self.unreached_value(function, at),
                id => id,
            },
            Operand::Constant(constant) => self.constant_id(constant),
            Operand::Literal(word) => word,
            Operand::Global(global) => self.use_global(global),
            Operand::Undefined(ty) => self.undefined_id(ty),
            Operand::Type(ty) => self.type_id(ty),
            Operand::String(text) => self.string(text),
        }
    }

    /// The id for a result whose instruction lies in code that nothing leads to.
    fn unreached_value(&mut self, function: &Function, at: InstId) -> Word {
        let inst = &function.insts[at];
        match inst.kind {
            Kind::Variable(source) => self.variable(at, inst, source),
            _ => self.undefined_id(inst.ty),
        }
    }

    pub(super) fn decorate_result(&mut self, id: Word, inst: &Inst) {
        if inst.flags.has(InstFlags::RELAXED) && inst.ty != TypeId::VOID {
            self.decorate(id, Decoration::RelaxedPrecision);
        }
        if inst.flags.has(InstFlags::PRECISE) && can_contract(inst) {
            self.decorate(id, Decoration::NoContraction);
        }
        if inst.flags.has(InstFlags::SATURATED) {
            self.decorate(id, Decoration::SaturatedToLargestFloat8NormalConversionEXT);
        }
        if inst.flags.has(InstFlags::NON_UNIFORM) {
            self.decorate_non_uniform(id);
            self.require_for_non_uniform(inst.ty);
        }
    }

    fn math_set(&mut self) -> Word {
        if self.math_set == 0 {
            self.math_set = self.import(MATH_SET);
        }
        self.math_set
    }

    fn foreign_set(&mut self, set: Symbol) -> Word {
        if let Some(&known) = self.foreign_sets.get(&set) {
            return known;
        }
        let name = self.session.names.text(set).to_owned();
        self.require_for_set(&name);
        let id = if name == MATH_SET { self.math_set() } else { self.import(&name) };
        self.foreign_sets.insert(set, id);
        id
    }
}

/// Whether it is arithmetic on floats, which a driver could fuse with more of that.
fn can_contract(inst: &Inst) -> bool {
    let is_arithmetic = match inst.kind {
        Kind::Op(op) => (Op::SNegate as u32..=Op::Dot as u32).contains(&(op as u32)),
        kind => matches!(kind, Kind::Math(_)),
    };
    is_arithmetic && inst.ty.shape().is_some_and(|shape| shape.scalar.is_float())
}
