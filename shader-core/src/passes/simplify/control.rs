//! Branches that are decided, code that cannot run, constructs that do nothing and arguments that choose nothing.

use spirv::Op;

use super::{GONE, Simplifier};
use crate::ir::{InstId, Kind, Operand};
use crate::passes::dominators::Block;
use crate::passes::structure::{Construct, arguments};

/// An open construct.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    construct: Construct,
    /// Where its first marker, and then its `Else`, are in the new body.
    pub(super) start: usize,
    pub(super) middle: usize,
    /// The block that it starts in.
    pub(super) header: Block,
    /// The old position of the marker that comes after the current region.
    region_end: usize,
    /// Whether the arm or case that runs is known. Such an `If` leaves no markers, and such a switch one case.
    is_decided: bool,
}

#[derive(Default)]
pub(super) struct Meeting {
    /// Each source, with the position of its operand for the first argument.
    pub(super) edges: Vec<(InstId, usize)>,
    dominator: Option<Block>,
}

impl Simplifier<'_> {
    /// Deals with a marker or a terminator, and gives the position to go on from.
    pub(super) fn control(&mut self, position: usize, kind: Kind) -> usize {
        let is_decided = self.frames.last().is_some_and(|frame| frame.is_decided);
        match kind {
            Kind::If(_) => self.open_if(position),
            Kind::Else => self.open_else(position),
            Kind::Loop(_) => self.open_loop(position),
            Kind::Continuing => self.open_continuing(position),
            Kind::Switch(_) => self.open_switch(position),
            Kind::Case(_) => {
                let frame = self.next_region(position);
                self.add_edge(self.old[position], 0, position);
                self.meet(position, Some(frame.header))
            }
            Kind::End => self.close(position),
            Kind::Join | Kind::FallThrough if is_decided => {
                let target = self.structure.edges_from(position)[0].to;
                if let Kind::Join = kind {
                    self.skip(position + 1, target);
                    self.frames.pop();
                }
                self.bind(target, self.old[position])
            }
            _ => self.terminate(position, kind),
        }
    }

    fn open(&mut self, position: usize, is_decided: bool) -> Frame {
        let construct = self.structure.constructs[self.structure.owner(position)];
        let (start, header) = (self.editor.function.body.len(), self.dominators.current());
        let region_end = if is_decided { construct.end } else { self.structure.region_end(position) };
        let frame = Frame { construct, start, middle: start, header, region_end, is_decided };
        self.frames.push(frame);
        frame
    }

    fn next_region(&mut self, marker: usize) -> Frame {
        let innermost = self.frames.len() - 1;
        let frame = &mut self.frames[innermost];
        (frame.region_end, frame.middle) = (self.structure.region_end(marker), self.editor.function.body.len());
        *frame
    }

    fn open_if(&mut self, position: usize) -> usize {
        let condition = self.editor.operands(self.old[position])[0];
        let known = self.truth(condition);
        let frame = self.open(position, known.is_some());
        match known {
            Some(true) => {}
            Some(false) => return self.skip(position, self.structure.region_end(position)) + 1,
            None => {
                self.editor.keep(self.old[position]);
                self.enter_arm(frame, true);
            }
        }
        position + 1
    }

    fn open_else(&mut self, position: usize) -> usize {
        let frame = self.next_region(position);
        self.editor.keep(self.old[position]);
        self.enter_arm(frame, false);
        position + 1
    }

    fn enter_arm(&mut self, frame: Frame, holds: bool) {
        self.dominators.enter(frame.header);
        let condition = self.editor.operands(self.old[frame.construct.start])[0];
        self.conditions.insert(condition, (self.dominators.current(), holds));
    }

    /// What a `bool` is known to be here.
    pub(super) fn truth(&self, condition: Operand) -> Option<bool> {
        let tested = || self.conditions.get(condition).filter(|known| self.dominators.dominates(known.0));
        self.editor.integer(condition).map(|value| value != 0).or_else(|| Some(tested()?.1))
    }

    fn open_loop(&mut self, position: usize) -> usize {
        let (id, frame) = (self.old[position], self.open(position, false));
        let repeat = self.old[frame.construct.end - 1];
        let repeats = self.editor.integer(self.editor.operands(repeat)[0]) != Some(0);
        self.memory.forget();
        self.editor.keep(id);
        self.dominators.enter(frame.header);
        let carried = arguments(self.editor.function, self.old, position);
        for (index, &argument) in self.old[carried.clone()].iter().enumerate() {
            let (first, next) = (self.editor.operands(id)[index], self.editor.operands(repeat)[1 + index]);
            if !repeats || next == first || next == Operand::Value(argument) || matches!(next, Operand::Undefined(_)) {
                self.editor.replace(argument, first);
            }
            self.keep(argument);
        }
        carried.end
    }

    fn open_continuing(&mut self, position: usize) -> usize {
        let frame = self.next_region(position);
        if self.meetings.contains_key(&position) {
            return self.meet(position, None);
        }
        self.skip(position, frame.construct.end);
        if !self.is_left_only_at_its_end(frame) {
            self.editor.keep(self.old[position]);
            return self.end_unreachable_region(frame.construct.end - 1);
        }
        let firsts = self.editor.operands(self.old[frame.construct.start]).to_vec();
        for (index, first) in firsts.into_iter().enumerate() {
            self.editor.rewrite(self.old[frame.construct.start + 1 + index], Op::CopyObject, &[first]);
            self.again = true;
        }
        self.frames.pop();
        self.dissolve(frame, 1)
    }

    fn open_switch(&mut self, position: usize) -> usize {
        let id = self.old[position];
        let selected = self.selected_case(position);
        let frame = self.open(position, selected.is_some());
        let Some(case) = selected else {
            self.editor.keep(id);
            return position + 1;
        };
        self.skip(position, case);
        self.editor.open_breakable();
        self.dominators.enter(frame.header);
        self.editor.visit(self.old[case]);
        self.bind(case, self.old[case])
    }

    fn selected_case(&self, switch: usize) -> Option<usize> {
        let (function, end) = (&*self.editor.function, self.structure.constructs[self.structure.owner(switch)].end);
        if self.structure.region_end(switch + 1) == end {
            return Some(switch + 1);
        }
        let selector = self.editor.operands(self.old[switch])[0];
        let Operand::Constant(constant) = selector else { return None };
        let mask = u64::MAX >> (64 - self.editor.module.constants[constant].ty.shape()?.scalar.bits());
        let bits = self.editor.integer(selector)? as u64 & mask;
        let (mut case, mut default) = (switch + 1, None);
        while let Kind::Case(labels) = function.insts[self.old[case]].kind {
            if function.case_labels[labels].iter().any(|label| label & mask == bits) {
                return Some(case);
            }
            default = default.or(labels.is_empty().then_some(case));
            case = self.structure.region_end(case);
        }
        default
    }

    fn close(&mut self, position: usize) -> usize {
        let Some(frame) = self.frames.pop() else { return position + 1 };
        let kind = self.editor.function.insts[self.old[frame.construct.start]].kind;
        match kind {
            Kind::Switch(_) if frame.is_decided && self.is_left_only_at_its_end(frame) => self.dissolve(frame, 2),
            _ if !self.meetings.contains_key(&position) => {
                self.editor.keep(self.old[position]);
                self.end_unreachable_region(position)
            }
            Kind::If(control) if self.can_select(frame, position, control) => self.select_arguments(frame, position),
            Kind::Loop(_) | Kind::Switch(_) if self.settings.seals_constructs => {
                self.meet(position, Some(frame.header))
            }
            _ => self.meet(position, None),
        }
    }

    fn is_left_only_at_its_end(&self, frame: Frame) -> bool {
        match self.meetings.get(&frame.construct.end).map(|meeting| meeting.edges.as_slice()) {
            None => true,
            Some(&[(source, _)]) => self.editor.function.body.last() == Some(&source),
            Some(_) => false,
        }
    }

    /// Takes back the opening `markers` of a construct whose one region simply runs, and the break that ends it.
    fn dissolve(&mut self, frame: Frame, markers: usize) -> usize {
        self.editor.function.body[frame.start..][..markers].fill(GONE);
        let Some(meeting) = self.meetings.remove(&frame.construct.end) else {
            return self.leave_region(frame.construct.end);
        };
        self.editor.function.body.pop();
        self.bind(frame.construct.end, meeting.edges[0].0)
    }

    fn terminate(&mut self, position: usize, kind: Kind) -> usize {
        let id = self.old[position];
        match kind {
            Kind::Continue if self.break_instead(position) => {}
            Kind::Repeat => self.repeat(position),
            _ => self.structure.edges_from(position).iter().for_each(|edge| self.add_edge(id, edge.first, edge.to)),
        }
        self.editor.keep(id);
        self.leave_region(position)
    }

    /// Makes a `Continue` of `do … while (false)` into a break.
    fn break_instead(&mut self, position: usize) -> bool {
        let (id, continuing) = (self.old[position], self.structure.edges_from(position)[0].to);
        let received = arguments(self.editor.function, self.old, continuing);
        let repeat = self.old[received.end];
        if !matches!(self.editor.function.insts[repeat].kind, Kind::Repeat)
            || self.editor.integer(self.editor.operands(repeat)[0]) != Some(0)
        {
            return false;
        }
        let (exit, passed) = (self.structure.edges_from(received.end)[1], self.editor.operands(id).to_vec());
        for (&argument, value) in self.old[received].iter().zip(passed) {
            self.editor.replace(argument, value);
        }
        let operands: Vec<_> =
            self.editor.operands(repeat)[exit.first..].iter().map(|&it| self.editor.resolve(it)).collect();
        self.editor.function.insts[id].kind = Kind::BreakLoop;
        self.editor.set_operands(id, &operands);
        self.add_edge(id, 0, exit.to);
        true
    }

    fn repeat(&mut self, position: usize) {
        let (id, edges) = (self.old[position], self.structure.edges_from(position));
        let carried = &self.old[arguments(self.editor.function, self.old, edges[0].to)];
        let (operands, firsts) = (self.editor.operands(id), self.editor.operands(self.old[edges[0].to]));
        for (index, &argument) in carried.iter().enumerate() {
            let (argument, next) = (Operand::Value(argument), operands[1 + index]);
            self.again |= (next == argument || next == firsts[index]) && self.editor.resolve(argument) == argument;
        }
        if self.editor.integer(operands[0]) == Some(1) {
            let operands = operands[..=carried.len()].to_vec();
            self.editor.set_operands(id, &operands);
        } else {
            self.add_edge(id, edges[1].first, edges[1].to);
        }
    }

    fn add_edge(&mut self, source: InstId, first: usize, marker: usize) {
        let meeting = self.meetings.entry(marker).or_default();
        meeting.edges.push((source, first));
        meeting.dominator = Some(self.dominators.common_with(meeting.dominator.unwrap_or(self.dominators.current())));
    }

    /// Keeps a marker that some edge leads to, with its arguments, and gives the position after them.
    fn meet(&mut self, marker: usize, dominator: Option<Block>) -> usize {
        let meeting = self.meetings.remove(&marker).unwrap_or_default();
        self.editor.keep(self.old[marker]);
        self.dominators.enter(dominator.or(meeting.dominator).unwrap_or(0));
        let received = arguments(self.editor.function, self.old, marker);
        for (index, &argument) in self.old[received.clone()].iter().enumerate() {
            if let Some(value) = self.only_value(&meeting, index) {
                self.editor.replace(argument, value);
            }
            self.keep(argument);
        }
        received.end
    }

    /// The value that every edge brings to an argument, or might as well.
    pub(super) fn only_value(&self, meeting: &Meeting, index: usize) -> Option<Operand> {
        let (mut only, mut undefined) = (None, None);
        for &(source, first) in &meeting.edges {
            match self.editor.operands(source)[first + index] {
                value @ Operand::Undefined(_) => undefined = Some(value),
                value if *only.get_or_insert(value) != value => return None,
                _ => {}
            }
        }
        match only {
            Some(value) => self.dominators.is_available(value).then_some(value),
            None => undefined,
        }
    }

    /// Drops a marker that only `source` leads to, and gives the position after its arguments.
    fn bind(&mut self, marker: usize, source: InstId) -> usize {
        let received = arguments(self.editor.function, self.old, marker);
        for (index, &argument) in self.old[received.clone()].iter().enumerate() {
            self.editor.replace(argument, self.editor.operands(source)[index]);
        }
        received.end
    }

    /// Ends the current region, in which nothing after `position` can run, as the grammar demands.
    fn end_unreachable_region(&mut self, position: usize) -> usize {
        let next = self.leave_region(position);
        match self.frames.last().map(|frame| frame.construct) {
            Some(Construct { start, end, innermost_loop, .. })
                if next == end && innermost_loop == self.structure.owner(start) =>
            {
                let carried = &self.old[arguments(self.editor.function, self.old, start)];
                let mut operands = vec![self.editor.bool(true)];
                operands.extend(carried.iter().map(|&argument| Operand::Value(argument)));
                self.again |= !carried.is_empty();
                self.editor.control(Kind::Repeat, &operands);
            }
            _ => self.editor.control(Kind::Stop(Op::Unreachable), &[]),
        }
        next
    }

    /// Passes over the rest of the region after `position`, which reaches beyond any decided `If` around it.
    fn leave_region(&mut self, position: usize) -> usize {
        while let Some(frame) = self.frames.last()
            && frame.is_decided
            && matches!(self.editor.function.insts[self.old[frame.construct.start]].kind, Kind::If(_))
        {
            self.frames.pop();
        }
        self.skip(position + 1, self.frames.last().map_or(self.old.len(), |frame| frame.region_end))
    }

    fn skip(&mut self, from: usize, to: usize) -> usize {
        let insts = &self.editor.function.insts;
        self.stranded_variables
            .extend(self.old[from..to].iter().filter(|&&id| matches!(insts[id].kind, Kind::Variable(_))));
        to
    }
}
