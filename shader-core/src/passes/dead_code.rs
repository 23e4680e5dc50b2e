//! Removal of whatever no effect depends on: instructions, arguments, variables with their stores, and constructs.

use spirv::{Op, StorageClass};

use super::edit::{Editor, definition};
use super::effect::{Effect, effect};
use super::structure::{ROOT, Structure, arguments, is_edge_source};
use super::variables::base;
use crate::ir::{Function, InstFlags, InstId, Kind, Module, Operand};
use crate::tree::Global;
use crate::types::Traits;

/// Gives whether anything went whose absence lets other passes do more.
pub(super) fn run(module: &mut Module, function: &mut Function) -> bool {
    let structure = Structure::of(module, function);
    let Liveness { live, live_constructs, positions, .. } = Liveness::find(module, function, &structure);
    let (mut editor, old) = Editor::begin(module, function);
    let mut opens_more = false;
    for (position, &id) in old.iter().enumerate() {
        let kind = editor.function.insts[id].kind;
        let is_kept = live_constructs[structure.owner(position)]
            && (live[position] || matches!(kind, Kind::Else | Kind::Continuing | Kind::End | Kind::DebugValue(_)));
        if !is_kept {
            opens_more |= matches!(kind, Kind::End | Kind::Op(Op::AccessChain));
            continue;
        }
        editor.keep(id);
        if is_edge_source(kind) && !editor.operands(id).is_empty() {
            let (edges, before) = (structure.edges_from(position), editor.operands(id));
            let mut operands = before[..edges[0].first].to_vec();
            for edge in edges {
                let passed = arguments(editor.function, &old, edge.to).zip(&before[edge.first..]);
                operands.extend(passed.filter(|&(argument, _)| live[argument]).map(|(_, &operand)| operand));
            }
            if operands.len() < before.len() {
                editor.set_operands(id, &operands);
                opens_more = true;
            }
        } else if let (Kind::DebugValue(_), &[Operand::Value(value)]) = (kind, editor.operands(id))
            && !live[positions[value.index()]]
        {
            // Dropping it would leave the debugger showing the value before.
            editor.set_operands(id, &[Operand::Undefined(editor.function.insts[value].ty)]);
        }
    }
    opens_more
}

struct Liveness<'a> {
    module: &'a Module,
    function: &'a Function,
    structure: &'a Structure,
    /// By instruction. All else is by position.
    positions: Vec<usize>,
    live: Vec<bool>,
    live_constructs: Vec<bool>,
    /// Leads from a variable through all the stores to it, and ends in zero.
    next_store: Vec<usize>,
    pending: Vec<usize>,
}

impl<'a> Liveness<'a> {
    fn find(module: &'a Module, function: &'a Function, structure: &'a Structure) -> Self {
        let mut liveness = Self {
            module,
            function,
            structure,
            positions: vec![0; function.insts.len()],
            live: vec![false; function.body.len()],
            live_constructs: vec![false; structure.constructs.len()],
            next_store: vec![0; function.body.len()],
            pending: Vec::new(),
        };
        liveness.live_constructs[ROOT] = true;
        for (position, &id) in function.body.iter().enumerate() {
            liveness.positions[id.index()] = position;
            if let Some(variable) = liveness.stored_variable(id) {
                liveness.next_store[position] = std::mem::replace(&mut liveness.next_store[variable], position);
            } else if liveness.is_needed_for_itself(position) {
                liveness.mark(position);
            }
        }
        while let Some(position) = liveness.pending.pop() {
            liveness.mark_needs(position);
        }
        liveness
    }

    fn stored_variable(&self, id: InstId) -> Option<usize> {
        let inst = &self.function.insts[id];
        if !matches!(inst.kind, Kind::Op(Op::Store)) || inst.flags.has(InstFlags::VOLATILE) {
            return None;
        }
        let Operand::Value(root) = base(self.function, self.function.operands_of(id)[0]) else { return None };
        matches!(self.function.insts[root].kind, Kind::Variable(_)).then(|| self.positions[root.index()])
    }

    fn is_needed_for_itself(&self, position: usize) -> bool {
        let id = self.function.body[position];
        let inst = &self.function.insts[id];
        match inst.kind {
            Kind::Op(op @ (Op::Load | Op::ImageRead | Op::ImageSparseRead)) if self.reads_what_others_write(id, op) => {
                true
            }
            Kind::Op(_) | Kind::Math(_) => effect(inst) == Effect::Acts,
            Kind::Foreign { .. } | Kind::Call(_) | Kind::Parameter(_) | Kind::Return | Kind::Stop(_) => true,
            // What follows a loop without exit must stay out of reach.
            Kind::Loop(_) => {
                let end = self.structure.constructs[self.structure.owner(position)].end;
                self.structure.edges_into(end).next().is_none()
            }
            _ => false,
        }
    }

    /// A loop may be waiting for such memory to change. Lowering cannot flag a read that goes through a parameter or
    /// a copy of the resource.
    fn reads_what_others_write(&self, id: InstId, op: Op) -> bool {
        let (function, is_texel) = (self.function, op != Op::Load);
        let mut source = function.operands_of(id)[0];
        if is_texel && let Some((Op::Load, operands)) = definition(function, source) {
            source = operands[0];
        }
        match base(function, source) {
            Operand::Global(global) => {
                let Global { storage, qualifiers, .. } = &self.module.globals[global];
                let is_coherent = qualifiers.traits.has(Traits::VOLATILE.with(Traits::ANY_COHERENT));
                *storage == StorageClass::Workgroup
                    || (is_coherent && (is_texel || *storage == StorageClass::StorageBuffer))
            }
            // Only the caller knows which image it is.
            Operand::Value(root) => is_texel && matches!(function.insts[root].kind, Kind::Parameter(_)),
            _ => false,
        }
    }

    #[inline]
    fn mark(&mut self, position: usize) {
        if !std::mem::replace(&mut self.live[position], true) {
            self.pending.push(position);
        }
    }

    #[inline]
    fn mark_operand(&mut self, operand: Operand) {
        if let Operand::Value(id) = operand {
            self.mark(self.positions[id.index()]);
        }
    }

    fn mark_needs(&mut self, position: usize) {
        let (function, structure) = (self.function, self.structure);
        self.mark_construct(structure.owner(position));
        let id = function.body[position];
        match function.insts[id].kind {
            Kind::Variable(_) => {
                let mut store = self.next_store[position];
                while store != 0 {
                    self.mark(store);
                    store = self.next_store[store];
                }
            }
            Kind::Argument => {
                let marker = structure.marker_of(position);
                for edge in structure.edges_into(marker) {
                    self.mark_operand(
                        function.operands_of(function.body[edge.from])[edge.first + position - marker - 1],
                    );
                }
            }
            Kind::Repeat => self.mark_operand(function.operands_of(id)[0]),
            kind if is_edge_source(kind) => {}
            _ => function.operands_of(id).iter().for_each(|&operand| self.mark_operand(operand)),
        }
    }

    fn mark_construct(&mut self, mut index: usize) {
        let structure = self.structure;
        while !std::mem::replace(&mut self.live_constructs[index], true) {
            let construct = structure.constructs[index];
            let mut marker = construct.start;
            self.mark(marker);
            loop {
                structure.edges_into(marker).for_each(|edge| self.mark(edge.from));
                if marker == construct.end {
                    break;
                }
                marker = structure.region_end(marker);
            }
            index = construct.parent;
        }
    }
}
