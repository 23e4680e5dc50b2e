//! `OpSwitch` and its cases.

use spirv::{Op, SelectionControl};

use super::flow::{Construct, Open, Target, bare_jump};
use super::{Emitter, limits};
use crate::ir::{Function, Inst, Kind, Operand};

impl Emitter<'_> {
    /// Emits the `Switch` at `position`.
    pub(super) fn begin_switch(
        &mut self,
        function: &Function,
        selector: Operand,
        control: SelectionControl,
        mut position: usize,
    ) {
        if self.frame.flow.next_case.is_empty() {
            self.frame.flow.next_case = link_cases(function);
        }
        self.leave_loop_header();
        let is_wide = self.module.type_of(function, selector).shape().is_some_and(|shape| shape.scalar.size() == 8);
        let (header, mut merge) = (self.frame.flow.block, Target::new(self.new_id()));
        let mut words = vec![self.operand(function, selector), merge.label];
        let (mut cases, mut label_count) = (Vec::new(), 0);
        loop {
            position = self.frame.flow.next_case[position] as usize;
            let Inst { kind: Kind::Case(labels), operands, .. } = function.insts[function.body[position]] else {
                break;
            };
            let is_fallen_into = matches!(function.insts[function.body[position - 1]].kind, Kind::FallThrough);
            let mut case = Target::default();
            let label = match bare_jump(function, position + 1) {
                // A phi tells edges apart by their blocks, so only one that brings values may come from the header.
                Some(&Inst { kind: Kind::BreakSwitch, operands, .. })
                    if !is_fallen_into && (operands.is_empty() || labels.is_empty()) =>
                {
                    self.record_edge(function, &mut merge, header, &function.operands[operands]);
                    merge.label
                }
                _ => {
                    case.label = self.new_id();
                    self.record_edge(function, &mut case, header, &function.operands[operands]);
                    case.label
                }
            };
            cases.push(case);
            if labels.is_empty() {
                words[1] = label;
            }
            for &value in &function.case_labels[labels] {
                words.extend_from_slice(&[value as u32, (value >> 32) as u32][..1 + is_wide as usize]);
                words.push(label);
            }
            label_count += labels.len();
        }
        self.check(label_count, &limits::CASES);
        self.frame.code.put(Op::SelectionMerge, &[merge.label, control.bits()]);
        self.finish_block(Op::Switch, &words);
        cases.reverse();
        self.open(Open::Switch { cases }, merge);
    }

    pub(super) fn begin_case(&mut self, function: &Function, next: usize) -> usize {
        let Some(Construct { open: Open::Switch { cases }, .. }) = self.frame.flow.constructs.last_mut() else {
            return next;
        };
        match cases.pop() {
            Some(case) if case.label != 0 => self.enter(function, &case, next),
            _ => next,
        }
    }
}

/// For the position of each `Switch` or `Case`, that of the next `Case` or of the `End`.
fn link_cases(function: &Function) -> Vec<u32> {
    let (mut links, mut open) = (vec![0; function.body.len()], Vec::new());
    for (position, &at) in function.body.iter().enumerate() {
        let kind = function.insts[at].kind;
        if let (Kind::Case(_) | Kind::End, Some(&previous)) = (kind, open.last()) {
            links[previous] = position as u32;
            open.pop();
        }
        if matches!(kind, Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) | Kind::Case(_)) {
            open.push(position);
        }
    }
    links
}
