//! Unrolling of the loops that ask for it.
//!
//! A loop is run on constants to count its iterations, and that many copies are put in front of it. The loop itself
//! stays behind them until `simplify` finds that nothing reaches it, so the count need not be right for the code to be.

use rustc_hash::FxHashMap;
use spirv::{LoopControl, Op};

use super::edit::{Editor, fixed_constant, integer};
use super::effect::{Effect, effect};
use super::structure::{Structure, arguments};
use crate::arena::List;
use crate::ir::{Function, Inst, InstId, Kind, Module, Operand};
use crate::types::{ConstId, TypeId};
use crate::{fold, limits};

pub(super) fn is_asked_for(function: &Function) -> bool {
    function.loop_hints.len() > 0 && function.body.iter().any(|&id| has_hint(function, id, LoopControl::UNROLL))
}

/// Whether `id` starts a loop with this hint.
pub(super) fn has_hint(function: &Function, id: InstId, control: LoopControl) -> bool {
    matches!(function.insts[id].kind, Kind::Loop(hints) if function.loop_hints[hints].iter().any(|hint| hint.control == control))
}

/// Unrolls the outermost loops that it can. Each instruction that it runs or copies takes one from `growth`.
pub(super) fn run(module: &mut Module, function: &mut Function, growth: &mut usize) -> bool {
    let structure = Structure::of(module, function);
    let mut counts = Vec::new();
    let mut taken_until = 0;
    for (index, construct) in structure.constructs.iter().enumerate().skip(1) {
        if construct.start >= taken_until
            && has_hint(function, function.body[construct.start], LoopControl::UNROLL)
            && can_be_copied(function, &structure, index)
            && let Some(count) = Trial::new(module, function, &structure, index).count_iterations(growth)
        {
            counts.push((index, count));
            taken_until = construct.end;
        }
    }
    if counts.is_empty() {
        return false;
    }
    let copies = function.insts.ids().map(Operand::Value).collect();
    let (editor, old) = Editor::begin(module, function);
    let mut copier = Copier { editor, old: &old, structure: &structure, copies };
    let mut position = 0;
    for (index, count) in counts {
        copier.editor.function.body.extend(&old[position..structure.constructs[index].start]);
        position = copier.unroll(index, count);
    }
    function.body.extend(&old[position..]);
    true
}

/// In a copy, `Continue` breaks out of a switch around the iteration. It cannot do that from another switch, and a
/// `Return` in that switch would later become one more way to the code after it.
fn can_be_copied(function: &Function, structure: &Structure, index: usize) -> bool {
    let construct = structure.constructs[index];
    let (mut continues, mut is_nested) = (false, false);
    for edge in structure.edges_into(structure.region_end(construct.start)) {
        if structure.constructs[structure.owner(edge.from)].breakable != index {
            return false;
        }
        (continues, is_nested) = (true, is_nested || structure.owner(edge.from) != index);
    }
    let is_return = |&id: &InstId| matches!(function.insts[id].kind, Kind::Return);
    continues && !(is_nested && function.body[construct.start..construct.end].iter().any(is_return))
}

/// A run of a loop at compile time, as far as it works on constants.
struct Trial<'a> {
    module: &'a mut Module,
    function: &'a Function,
    structure: &'a Structure,
    index: usize,
    values: FxHashMap<InstId, ConstId>,
}

impl<'a> Trial<'a> {
    fn new(module: &'a mut Module, function: &'a Function, structure: &'a Structure, index: usize) -> Self {
        Self { module, function, structure, index, values: FxHashMap::default() }
    }

    /// How many iterations start, including the one that leaves.
    fn count_iterations(mut self, growth: &mut usize) -> Option<usize> {
        let (function, construct) = (self.function, self.structure.constructs[self.index]);
        let carried = &function.body[arguments(function, &function.body, construct.start)];
        let mut passed = function.operands_of(function.body[construct.start]);
        for count in 1..=limits::UNROLLED_ITERATIONS + 1 {
            *growth = growth.checked_sub(construct.end - construct.start)?;
            let known: Vec<_> =
                carried.iter().zip(passed).filter_map(|(&id, &it)| Some((id, self.value(it)?))).collect();
            self.values.clear();
            self.values.extend(known);
            if self.leaves()? {
                return Some(count);
            }
            passed = &function.operands_of(function.body[construct.end - 1])[1..];
        }
        None
    }

    /// Runs one iteration, and gives whether it leaves the loop. `None` if none of its tests can be decided.
    fn leaves(&mut self) -> Option<bool> {
        let (function, structure) = (self.function, self.structure);
        let construct = structure.constructs[self.index];
        let mut is_decided = false;
        let mut position = arguments(function, &function.body, construct.start).end;
        while position < construct.end {
            let id = function.body[position];
            let breaks_before =
                |marker: usize| matches!(function.insts[function.body[marker - 1]].kind, Kind::BreakLoop);
            let (kind, inner) = (function.insts[id].kind, structure.constructs[structure.owner(position)]);
            // For a test, whether it leaves when its condition is false, and when it is true.
            let exits = match kind {
                Kind::If(_) => [breaks_before(inner.end), breaks_before(structure.region_end(position))],
                Kind::Repeat => [!matches!(function.operands_of(id)[0], Operand::Constant(_)), false],
                _ => [false; 2],
            };
            if exits != [false; 2] {
                let condition = self.value(function.operands_of(id)[0]);
                match condition.and_then(|condition| self.module.constants.integer(condition)) {
                    Some(holds) if exits[usize::from(holds != 0)] => return Some(true),
                    Some(_) => is_decided = true,
                    None => {}
                }
            }
            match kind {
                Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) => position = inner.end,
                _ => {
                    let value = self.evaluate(position);
                    self.values.extend(value.map(|value| (id, value)));
                }
            }
            position += 1;
        }
        is_decided.then_some(false)
    }

    fn value(&self, operand: Operand) -> Option<ConstId> {
        match operand {
            Operand::Value(id) => self.values.get(&id).copied(),
            _ => fixed_constant(self.module, operand),
        }
    }

    /// The argument at `position`, if it is a `&&` or `||` whose left side is known. That stands for the whole.
    fn short_circuit(&self, position: usize) -> Option<ConstId> {
        let (function, structure) = (self.function, self.structure);
        let construct = structure.constructs[structure.owner(position)];
        let start = function.body[construct.start];
        let Kind::If(_) = function.insts[start].kind else { return None };
        let condition = function.operands_of(start)[0];
        let gives = |end: usize, holds: bool| {
            let passed = function.operands_of(function.body[end - 1]).get(position - construct.end - 1);
            passed.is_some_and(|&it| it == condition || integer(self.module, it) == Some(holds.into()))
        };
        let is_logical = gives(structure.region_end(construct.start), true) || gives(construct.end, false);
        self.value(condition).filter(|_| is_logical && function.insts[function.body[position]].ty == TypeId::BOOL)
    }

    fn evaluate(&mut self, position: usize) -> Option<ConstId> {
        let id = self.function.body[position];
        let (inst, operands) = (&self.function.insts[id], self.function.operands_of(id));
        if let Kind::Argument = inst.kind {
            return self.short_circuit(position);
        }
        if !matches!(effect(inst), Effect::Cheap | Effect::Pure) || inst.ty.shape().is_none() {
            return None;
        }
        let mut known = Vec::with_capacity(operands.len());
        for &operand in operands {
            known.extend(match operand {
                Operand::Literal(word) => Some(self.module.constants.literal(word)),
                _ => self.value(operand),
            });
        }
        let Module { types, constants, .. } = &mut *self.module;
        match (inst.kind, known.as_slice()) {
            // Where one side of `i < 4 && !found` is known, the loop runs no longer than that allows.
            (Kind::Op(Op::LogicalAnd | Op::LogicalOr), &[side]) => Some(side),
            _ if known.len() < operands.len() => None,
            (Kind::Op(op), _) => fold::op(types, constants, op, inst.ty, &known),
            (Kind::Math(op), _) => fold::math(types, constants, op, inst.ty, &known),
            _ => None,
        }
    }
}

struct Copier<'a> {
    editor: Editor<'a>,
    old: &'a [InstId],
    structure: &'a Structure,
    /// What stands for each instruction in the latest copy.
    copies: Vec<Operand>,
}

impl Copier<'_> {
    /// Puts `count` copies and the loop into another that runs once and takes their breaks. Gives the position after it.
    fn unroll(&mut self, index: usize, count: usize) -> usize {
        let (old, construct) = (self.old, self.structure.constructs[index]);
        let (start, inner) = (old[construct.start], &old[construct.start..construct.end]);
        let is_variable = |editor: &Editor, id: InstId| matches!(editor.function.insts[id].kind, Kind::Variable(_));
        let (variables, rest): (Vec<InstId>, Vec<InstId>) =
            inner.iter().partition(|&&id| is_variable(&self.editor, id));
        self.editor.function.body.extend(variables);
        self.editor.visit(start);
        self.editor.control(Kind::Loop(List::EMPTY), &[]);
        let mut passed = self.editor.operands(start).to_vec();
        for _ in 0..count {
            passed = self.iteration(index, passed);
        }

        self.editor.set_operands(start, &passed);
        self.editor.function.insts[start].kind = Kind::Loop(List::EMPTY);
        self.editor.function.body.extend(rest);
        self.editor.control(Kind::End, &[]);
        let results = arguments(self.editor.function, old, construct.end);
        let left: Vec<Operand> = old[results].iter().map(|&id| self.copy(id, Kind::Argument)).collect();
        self.editor.control(Kind::BreakLoop, &left);
        self.editor.control(Kind::Continuing, &[]);
        let always = self.editor.bool(true);
        self.editor.control(Kind::Repeat, &[always]);
        construct.end
    }

    /// Adds an iteration that starts with `passed`, and gives what the next one starts with.
    fn iteration(&mut self, index: usize, passed: Vec<Operand>) -> Vec<Operand> {
        let (old, structure) = (self.old, self.structure);
        let construct = structure.constructs[index];
        let carried = arguments(self.editor.function, old, construct.start);
        for (&argument, value) in old[carried.clone()].iter().zip(passed) {
            self.copies[argument.index()] = value;
        }
        self.editor.open_breakable();
        for (position, &id) in (carried.end..).zip(&old[carried.end..construct.end - 1]) {
            let is_own = structure.constructs[structure.owner(position)].innermost_loop == index;
            let kind = match self.editor.function.insts[id].kind {
                Kind::Variable(_) => continue,
                Kind::Continue if is_own => Kind::BreakSwitch,
                Kind::Continuing if is_own => Kind::End,
                kind => kind,
            };
            self.copies[id.index()] = self.copy(id, kind);
        }
        let operands = self.copied_operands(old[construct.end - 1]);
        let (next, left) = operands[1..].split_at(carried.len());
        if structure.edges_from(construct.end - 1).len() > 1 {
            self.editor.break_unless(operands[0], left);
        }
        next.to_vec()
    }

    fn copy(&mut self, id: InstId, kind: Kind) -> Operand {
        let (Inst { ty, flags, .. }, operands) = (self.editor.visit(id), self.copied_operands(id));
        self.editor.add(kind, ty, flags, &operands)
    }

    fn copied_operands(&self, id: InstId) -> Vec<Operand> {
        let copied =
            |&operand: &Operand| if let Operand::Value(value) = operand { self.copies[value.index()] } else { operand };
        self.editor.operands(id).iter().map(copied).collect()
    }
}
