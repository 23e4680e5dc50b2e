//! One sweep that folds constants, branches, composites and identities, and reuses what is already computed.
//!
//! It leaves behind what it has made unnecessary, for `dead_code` to remove.

mod arithmetic;
mod composite;
mod constants;
mod control;
mod memory;
mod select;
mod subexpressions;
mod vector;

pub(super) use constants::Floats;

use rustc_hash::FxHashMap;
use spirv::Op;

use super::dominators::{Block, Dominators};
use super::edit::Editor;
use super::effect::{Effect, effect};
use super::operand_map::OperandMap;
use super::structure::Structure;
use crate::ir::{Function, InstFlags, InstId, Kind, Module, Operand};
use crate::types::TypeId;
use control::{Frame, Meeting};

/// Marks a place in the new body whose instruction has been taken back.
const GONE: InstId = InstId::new(u32::MAX as usize);

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) floats: Floats,
    /// Whether loads and stores of memory that can change are merged, which hides variables from debuggers.
    pub(super) merges_accesses: bool,
    /// Whether values leave loops and switches only through arguments. Inlining and unrolling add ways out of those,
    /// and count on it.
    pub(super) seals_constructs: bool,
}

/// Gives whether another sweep would find more. Each operation on floats that it computes takes one from `float_folds`.
pub(super) fn run(module: &mut Module, function: &mut Function, settings: Settings, float_folds: &mut usize) -> bool {
    let structure = Structure::of(module, function);
    let (editor, old) = Editor::begin(module, function);
    let mut simplifier = Simplifier {
        subexpressions: subexpressions::Table::with_capacity(old.len()),
        editor,
        old: &old,
        structure: &structure,
        settings,
        float_folds,
        dominators: Dominators::new(),
        memory: memory::Accesses::default(),
        frames: Vec::new(),
        meetings: FxHashMap::default(),
        conditions: OperandMap::default(),
        stranded_variables: Vec::new(),
        again: false,
    };
    let mut position = 0;
    while position < old.len() {
        position = simplifier.step(position);
    }
    let Simplifier { stranded_variables, again, .. } = simplifier;
    function.body.retain(|&id| id != GONE);
    let parameters = function.body.iter().take_while(|&&id| matches!(function.insts[id].kind, Kind::Parameter(_)));
    let start = parameters.count();
    function.body.splice(start..start, stranded_variables);
    again
}

struct Simplifier<'a> {
    editor: Editor<'a>,
    old: &'a [InstId],
    structure: &'a Structure,
    settings: Settings,
    float_folds: &'a mut usize,
    dominators: Dominators,
    subexpressions: subexpressions::Table,
    memory: memory::Accesses,
    frames: Vec<Frame>,
    /// The edges seen so far to each marker ahead, by its old position.
    meetings: FxHashMap<usize, Meeting>,
    /// What a condition is in a block and those that it dominates.
    conditions: OperandMap<(Block, bool)>,
    /// Variables of code that cannot run, which a later case of a switch may still name.
    stranded_variables: Vec<InstId>,
    again: bool,
}

impl Simplifier<'_> {
    /// Deals with the instruction at `position`, and gives the position to go on from.
    fn step(&mut self, position: usize) -> usize {
        let id = self.old[position];
        match self.editor.visit(id).kind {
            Kind::Op(_) | Kind::Math(_) => {
                if let Some(value) = self.instruction(id) {
                    self.editor.replace(id, value);
                }
            }
            Kind::Call(_) | Kind::Foreign { .. } => {
                self.memory.forget();
                self.keep(id);
            }
            Kind::Variable(_) | Kind::Parameter(_) | Kind::DebugValue(_) | Kind::Argument => self.keep(id),
            kind => return self.control(position, kind),
        }
        position + 1
    }

    /// Gives the value that makes an instruction unnecessary, or else keeps it, perhaps in a simpler form.
    fn instruction(&mut self, id: InstId) -> Option<Operand> {
        let inst = self.editor.function.insts[id];
        let effect = effect(&inst);
        let value = match inst.kind {
            _ if inst.flags.has(InstFlags::NON_UNIFORM) && effect != Effect::Acts => self.reuse(id, effect),
            Kind::Op(Op::Load) if effect != Effect::Acts => self.load(id),
            Kind::Op(Op::Store) if !inst.flags.has(InstFlags::VOLATILE) => {
                self.store(id);
                return None;
            }
            _ if matches!(effect, Effect::Observes | Effect::Acts) => self.reuse(id, effect),
            _ => self.fold(id).or_else(|| self.apply_rules(id)).or_else(|| self.reuse(id, effect)),
        };
        if value.is_none() {
            self.keep(id);
        }
        value
    }

    fn apply_rules(&mut self, id: InstId) -> Option<Operand> {
        let inst = self.editor.function.insts[id];
        let Kind::Op(op) = inst.kind else { return None };
        match op {
            Op::CopyObject => Some(self.editor.operands(id)[0]),
            Op::AccessChain => self.access_chain(id),
            Op::CompositeExtract => self.extract(id),
            Op::CompositeConstruct | Op::CompositeInsert | Op::VectorShuffle if inst.ty.is_vector() => {
                self.rebuild_vector(id, op)
            }
            Op::CompositeConstruct => self.construct(id),
            Op::CompositeInsert => self.insert(id),
            Op::VectorExtractDynamic | Op::VectorInsertDynamic => self.dynamic_component(id, op),
            Op::Select => self.select(id),
            _ => self.identity(id, op),
        }
    }

    /// Adds an instruction, unless its value is to be had without it.
    fn emit(&mut self, op: Op, ty: TypeId, flags: InstFlags, operands: &[Operand]) -> Operand {
        let id = self.editor.create(Kind::Op(op), ty, flags, operands);
        self.instruction(id).unwrap_or(Operand::Value(id))
    }

    fn keep(&mut self, id: InstId) {
        self.dominators.define(id);
        self.editor.keep(id);
    }
}

trait IsVector {
    fn is_vector(&self) -> bool;
}

impl IsVector for TypeId {
    #[inline]
    fn is_vector(&self) -> bool {
        matches!(self.shape(), Some(shape) if shape.is_vector())
    }
}
