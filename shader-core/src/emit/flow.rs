//! Structured control flow as blocks, branches and phis.

use spirv::{LoopControl, Op, SelectionControl};

use super::{Emitter, Word, limits};
use crate::ir::{Function, Inst, Kind, Operand};
use crate::tree::LoopHint;
use crate::{Optimize, SpirvVersion};

/// A block that branches lead to before it is emitted.
#[derive(Default)]
pub(super) struct Target {
    pub(super) label: Word,
    edge_count: usize,
    /// For each edge that brings values, the block that it comes from and then those.
    edges: Vec<Word>,
}

impl Target {
    pub(super) fn new(label: Word) -> Self {
        Self { label, edge_count: 0, edges: Vec::new() }
    }
}

/// Where the words of an open construct are that will be filled in later, and what else it needs then.
pub(super) enum Open {
    If {
        header: Word,
        false_target_at: usize,
        then_target: Word,
    },
    Loop {
        header: Word,
        phis_at: usize,
        merge_at: usize,
        continuing: Target,
    },
    /// The cases that are still to come, last first. One without a label leads straight to the merge block.
    Switch {
        cases: Vec<Target>,
    },
}

pub(super) struct Construct {
    pub(super) open: Open,
    pub(super) merge: Target,
    /// The positions of the innermost loop and switch, this one included.
    innermost_loop: usize,
    innermost_switch: usize,
}

#[derive(Default)]
pub(super) struct Flow {
    /// The label of the block being emitted; zero where nothing can be reached.
    pub(super) block: Word,
    is_merge_block: bool,
    pub(super) constructs: Vec<Construct>,
    /// The operands of the `OpLoopMerge` that the current block must end with.
    loop_merge: Vec<u32>,
    /// For the position of each `Switch` or `Case`, that of the next `Case` or of the `End`. Made on demand.
    pub(super) next_case: Vec<u32>,
}

impl Emitter<'_> {
    /// Emits the body from `position` on.
    pub(super) fn body(&mut self, function: &Function, mut position: usize, first_block: Word) {
        (self.frame.flow.block, self.frame.flow.is_merge_block) = (first_block, false);
        self.frame.flow.next_case.clear();
        if self.debug.is_on {
            self.describe_function(function);
        }
        let body = function.body.as_slice();
        while position < body.len() {
            let at = body[position];
            let inst = &function.insts[at];
            if inst.span.start != 0 {
                self.span = inst.span;
            }
            if self.debug.is_on {
                self.describe_instruction(function, inst);
            }
            position += 1;
            match inst.kind {
                Kind::Op(_)
                | Kind::Math(_)
                | Kind::Variable(_)
                | Kind::Call(_)
                | Kind::Foreign { .. }
                | Kind::DebugValue(_) => {
                    self.instruction(function, at, inst);
                }
                _ => {
                    position = self.control(function, inst, position);
                    if self.frame.flow.block == 0 {
                        position = end_of_region(function, position);
                    }
                }
            }
        }
    }

    /// Emits the marker or terminator before `next`, and tells where to go on.
    fn control(&mut self, function: &Function, inst: &Inst, next: usize) -> usize {
        let operands = &function.operands[inst.operands];
        match inst.kind {
            Kind::If(control) => return self.begin_if(function, operands[0], control, next),
            Kind::Else => return self.begin_else(function, next),
            Kind::Loop(hints) => return self.begin_loop(function, operands, &function.loop_hints[hints], next),
            Kind::Continuing => return self.begin_continuing(function, next),
            Kind::Switch(control) => self.begin_switch(function, operands[0], control, next - 1),
            Kind::Case(_) => return self.begin_case(function, next),
            Kind::End => {
                let Some(construct) = self.frame.flow.constructs.pop() else { return next };
                let next = self.enter(function, &construct.merge, next);
                self.frame.flow.is_merge_block = true;
                if construct.merge.edge_count == 0 {
                    self.finish_block(Op::Unreachable, &[]);
                }
                return next;
            }
            Kind::Repeat => self.repeat(function, operands),
            Kind::Continue if self.can_continue_in_place(function, next) => {
                return self.continue_in_place(function, operands, next + 1);
            }
            Kind::Join | Kind::Continue | Kind::BreakLoop | Kind::BreakSwitch | Kind::FallThrough => {
                let label = self.add_edge(function, inst.kind, self.frame.flow.block, operands);
                self.finish_block(Op::Branch, &[label]);
            }
            Kind::Return | Kind::Stop(_) => {
                self.leave_loop_header();
                let op = match inst.kind {
                    Kind::Stop(op) => op,
                    _ if operands.is_empty() => Op::Return,
                    _ => Op::ReturnValue,
                };
                self.operation(function, function.body[next - 1], op as u32, &[]);
                self.frame.flow.block = 0;
            }
            _ => {}
        }
        next
    }

    fn start_block(&mut self, label: Word) {
        self.frame.code.put(Op::Label, &[label]);
        (self.frame.flow.block, self.frame.flow.is_merge_block) = (label, false);
    }

    pub(super) fn finish_block(&mut self, op: Op, operands: &[u32]) {
        let (flow, code) = (&mut self.frame.flow, &mut self.frame.code);
        if !flow.loop_merge.is_empty() {
            if let Some(Construct { open: Open::Loop { merge_at, .. }, .. }) = flow.constructs.last_mut() {
                *merge_at = code.len;
            }
            code.put(Op::LoopMerge, &flow.loop_merge);
            flow.loop_merge.clear();
        }
        code.put(op, operands);
        flow.block = 0;
    }

    /// A loop's header holds the start of its body, up to what cannot share a block with `OpLoopMerge`.
    pub(super) fn leave_loop_header(&mut self) {
        if !self.frame.flow.loop_merge.is_empty() {
            let label = self.new_id();
            self.finish_block(Op::Branch, &[label]);
            self.start_block(label);
        }
    }

    pub(super) fn open(&mut self, open: Open, merge: Target) {
        let constructs = &mut self.frame.flow.constructs;
        let depth = constructs.len();
        let (outer_loop, outer_switch) =
            constructs.last().map_or((0, 0), |outer| (outer.innermost_loop, outer.innermost_switch));
        let innermost_loop = if matches!(open, Open::Loop { .. }) { depth } else { outer_loop };
        let innermost_switch = if matches!(open, Open::Switch { .. }) { depth } else { outer_switch };
        constructs.push(Construct { open, merge, innermost_loop, innermost_switch });
        self.check(depth + 1, &limits::NESTING);
    }

    /// Records that `jump` leaves the block `from` with `operands`, and gives the label that it goes to.
    fn add_edge(&mut self, function: &Function, jump: Kind, from: Word, operands: &[Operand]) -> Word {
        let mut target = std::mem::take(self.target(jump));
        self.record_edge(function, &mut target, from, operands);
        let label = target.label;
        *self.target(jump) = target;
        label
    }

    pub(super) fn record_edge(&mut self, function: &Function, target: &mut Target, from: Word, operands: &[Operand]) {
        target.edge_count += 1;
        if !operands.is_empty() {
            target.edges.push(from);
            for &operand in operands {
                let value = self.operand(function, operand);
                target.edges.push(value);
            }
        }
    }

    fn target(&mut self, jump: Kind) -> &mut Target {
        let constructs = self.frame.flow.constructs.as_mut_slice();
        let last = constructs.len() - 1;
        let Construct { open, merge, .. } = &mut constructs[match jump {
            Kind::Join => last,
            Kind::Continue | Kind::BreakLoop => constructs[last].innermost_loop,
            _ => constructs[last].innermost_switch,
        }];
        match (jump, open) {
            (Kind::Continue, Open::Loop { continuing, .. }) => continuing,
            (Kind::FallThrough, Open::Switch { cases }) => cases.last_mut().unwrap_or(merge),
            _ => merge,
        }
    }

    /// Starts the block of `target`, whose arguments are at `position`, and tells where they end.
    pub(super) fn enter(&mut self, function: &Function, target: &Target, position: usize) -> usize {
        self.start_block(target.label);
        let count = argument_count(function, position);
        for argument in 0..if target.edges.is_empty() { 0 } else { count } {
            let at = function.body[position + argument];
            let edges = target.edges.chunks_exact(target.edges.len() / target.edge_count);
            let first = target.edges[1 + argument];
            if edges.clone().all(|edge| edge[1 + argument] == first) {
                self.frame.values[at.index()] = first;
                continue;
            }
            let start = self.begin_phi(function, position + argument);
            edges.for_each(|edge| self.frame.code.extend(&[edge[1 + argument], edge[0]]));
            let length = self.frame.code.end(start);
            self.check(length, &limits::INSTRUCTION_WORDS);
        }
        position + count
    }

    fn begin_phi(&mut self, function: &Function, position: usize) -> usize {
        let at = function.body[position];
        let inst = &function.insts[at];
        let (type_id, id) = (self.type_id(inst.ty), self.new_id());
        self.frame.values[at.index()] = id;
        self.decorate_result(id, inst);
        self.require_arithmetic(inst.ty);
        self.frame.code.begin(Op::Phi as u32, &[type_id, id])
    }

    fn begin_if(&mut self, function: &Function, condition: Operand, control: SelectionControl, next: usize) -> usize {
        let then = bare_jump(function, next);
        let otherwise = then.and_then(|_| bare_jump(function, next + 2));
        if let (Some(then), Some(otherwise), true) = (then, otherwise, control.is_empty()) {
            match (then.kind, otherwise.kind) {
                (Kind::Join, Kind::Join) if then.operands.is_empty() => return next + 4,
                (Kind::Join, Kind::BreakLoop | Kind::Continue) | (Kind::BreakLoop | Kind::Continue, Kind::Join) => {
                    return self.leave_if(function, condition, [then, otherwise], next + 4);
                }
                _ => {}
            }
        }
        self.leave_loop_header();
        let (condition, header, merge) = (self.operand(function, condition), self.frame.flow.block, self.new_id());
        self.frame.code.put(Op::SelectionMerge, &[merge, control.bits()]);
        let false_target_at = self.frame.code.len + 3;
        self.finish_block(Op::BranchConditional, &[condition, 0, 0]);
        self.open(Open::If { header, false_target_at, then_target: 0 }, Target::new(merge));
        let (label, next) = self.arm(function, header, 0, next);
        self.frame.code.words[false_target_at - 1] = label;
        if let Some(Construct { open: Open::If { then_target, .. }, .. }) = self.frame.flow.constructs.last_mut() {
            *then_target = label;
        }
        next
    }

    fn begin_else(&mut self, function: &Function, next: usize) -> usize {
        let Some(&Construct { open: Open::If { header, false_target_at, then_target }, .. }) =
            self.frame.flow.constructs.last()
        else {
            return next;
        };
        let (label, next) = self.arm(function, header, then_target, next);
        self.frame.code.words[false_target_at] = label;
        next
    }

    /// Starts the arm at `position`. Tells which label leads to it, which is never `other`, and where to go on.
    fn arm(&mut self, function: &Function, header: Word, other: Word, position: usize) -> (Word, usize) {
        if let Some(jump @ Inst { kind: Kind::Join, .. }) = bare_jump(function, position)
            && self.target(jump.kind).label != other
        {
            return (self.add_edge(function, jump.kind, header, &function.operands[jump.operands]), position + 1);
        }
        let label = self.new_id();
        self.start_block(label);
        (label, position)
    }

    /// An `If` that does nothing but decide whether to leave the loop or the iteration needs no merge block.
    fn leave_if(&mut self, function: &Function, condition: Operand, arms: [&Inst; 2], after_end: usize) -> usize {
        let (condition, from) = (self.operand(function, condition), self.frame.flow.block);
        let mut rest = Target::new(self.new_id());
        let [then, otherwise] = arms.map(|arm| {
            let operands = &function.operands[arm.operands];
            if !matches!(arm.kind, Kind::Join) {
                return self.add_edge(function, arm.kind, from, operands);
            }
            self.record_edge(function, &mut rest, from, operands);
            rest.label
        });
        self.finish_block(Op::BranchConditional, &[condition, then, otherwise]);
        self.enter(function, &rest, after_end)
    }

    fn begin_loop(&mut self, function: &Function, first_values: &[Operand], hints: &[LoopHint], next: usize) -> usize {
        let (from, header) = (self.frame.flow.block, self.new_id());
        self.finish_block(Op::Branch, &[header]);
        self.start_block(header);
        let phis_at = self.frame.code.len;
        for (argument, &value) in first_values.iter().enumerate() {
            let value = self.operand(function, value);
            let start = self.begin_phi(function, next + argument);
            // Until the back edge is known, the value stays as it is.
            self.frame.code.extend(&[value, from, value, 0]);
            self.frame.code.end(start);
        }
        let (merge, continuing) = (self.new_id(), self.new_id());
        self.frame.flow.loop_merge.extend_from_slice(&[merge, continuing, 0]);
        if !hints.is_empty() {
            push_loop_control(&mut self.frame.flow.loop_merge, hints, self.version);
        }
        self.open(Open::Loop { header, phis_at, merge_at: 0, continuing: Target::new(continuing) }, Target::new(merge));
        next + first_values.len()
    }

    /// Whether the block that ends the loop's body can be its continue target, which saves a branch.
    fn can_continue_in_place(&mut self, function: &Function, next: usize) -> bool {
        let flow = &self.frame.flow;
        !matches!(self.options.optimize, Optimize::None)
            && matches!(function.insts[function.body[next]].kind, Kind::Continuing)
            && !flow.is_merge_block
            && flow.loop_merge.is_empty()
            && self.target(Kind::Continue).edge_count == 0
    }

    fn continue_in_place(&mut self, function: &Function, operands: &[Operand], arguments_at: usize) -> usize {
        if let Some(&Construct { open: Open::Loop { merge_at, .. }, .. }) = self.frame.flow.constructs.last() {
            self.frame.code.words[merge_at + 2] = self.frame.flow.block;
        }
        for (argument, &operand) in operands.iter().enumerate() {
            self.frame.values[function.body[arguments_at + argument].index()] = self.operand(function, operand);
        }
        arguments_at + operands.len()
    }

    fn begin_continuing(&mut self, function: &Function, next: usize) -> usize {
        let continuing = std::mem::take(self.target(Kind::Continue));
        let next = self.enter(function, &continuing, next);
        if continuing.edge_count == 0 {
            // A loop has its back edge even if nothing takes it.
            let header = self.close_back_edge(function, &[]).0;
            self.finish_block(Op::Branch, &[header]);
        }
        next
    }

    /// Completes the phis of the loop's header. Gives its label and the number of its arguments.
    fn close_back_edge(&mut self, function: &Function, values: &[Operand]) -> (Word, usize) {
        const PHI_HEAD: u32 = 7 << 16 | Op::Phi as u32;
        let Some(&Construct { open: Open::Loop { header, mut phis_at, .. }, .. }) = self.frame.flow.constructs.last()
        else {
            return (0, 0);
        };
        let mut count = 0;
        while self.frame.code.words[phis_at] == PHI_HEAD {
            if let Some(&value) = values.get(count) {
                self.frame.code.words[phis_at + 5] = self.operand(function, value);
            }
            self.frame.code.words[phis_at + 6] = self.frame.flow.block;
            (count, phis_at) = (count + 1, phis_at + 7);
        }
        (header, count)
    }

    fn repeat(&mut self, function: &Function, operands: &[Operand]) {
        let (header, count) = self.close_back_edge(function, &operands[1..]);
        if matches!(operands[0], Operand::Constant(always) if self.module.constants.integer(always) == Some(1)) {
            return self.finish_block(Op::Branch, &[header]);
        }
        let condition = self.operand(function, operands[0]);
        let merge = self.add_edge(function, Kind::BreakLoop, self.frame.flow.block, &operands[1 + count..]);
        self.finish_block(Op::BranchConditional, &[condition, header, merge]);
    }
}

/// The terminator at `position`, if that is one which only branches.
pub(super) fn bare_jump(function: &Function, position: usize) -> Option<&Inst> {
    let inst = &function.insts[function.body.as_slice()[position]];
    if matches!(inst.kind, Kind::Join | Kind::Continue | Kind::BreakLoop | Kind::BreakSwitch) {
        Some(inst)
    } else {
        None
    }
}

fn argument_count(function: &Function, position: usize) -> usize {
    let (body, mut end) = (function.body.as_slice(), position);
    while end < body.len() && matches!(function.insts[body[end]].kind, Kind::Argument) {
        end += 1;
    }
    end - position
}

/// The position of the marker that follows the region which `position` lies in.
fn end_of_region(function: &Function, mut position: usize) -> usize {
    let (body, mut depth) = (function.body.as_slice(), 0);
    while position < body.len() {
        match function.insts[body[position]].kind {
            Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) => depth += 1,
            Kind::Else | Kind::Continuing | Kind::Case(_) | Kind::End if depth == 0 => break,
            Kind::End => depth -= 1,
            _ => {}
        }
        position += 1;
    }
    position
}

/// Sets the mask, which is the last of `words`, and pushes its operands.
fn push_loop_control(words: &mut Vec<u32>, hints: &[LoopHint], version: SpirvVersion) {
    let known = match version {
        SpirvVersion::V1_0 => LoopControl::DONT_UNROLL,
        _ if version < SpirvVersion::V1_4 => LoopControl::DEPENDENCY_LENGTH,
        _ => LoopControl::PARTIAL_COUNT,
    };
    let mask_at = words.len() - 1;
    let mut excluded = LoopControl::NONE;
    for bit in 0..=known.bits().trailing_zeros() {
        let Some(hint) = hints.iter().rfind(|hint| hint.control.bits() == 1 << bit && !excluded.contains(hint.control))
        else {
            continue;
        };
        words[mask_at] |= 1 << bit;
        words.extend(hint.operand);
        excluded |= match hint.control {
            LoopControl::UNROLL => LoopControl::DONT_UNROLL,
            LoopControl::DONT_UNROLL => LoopControl::PEEL_COUNT | LoopControl::PARTIAL_COUNT,
            LoopControl::DEPENDENCY_INFINITE => LoopControl::DEPENDENCY_LENGTH,
            _ => LoopControl::NONE,
        };
    }
}
