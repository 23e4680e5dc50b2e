//! Selection between values: made from small `If`s, and simplified.

use spirv::{Op, SelectionControl};

use super::control::Frame;
use super::{GONE, Simplifier};
use crate::ir::{InstFlags, InstId, Kind, Operand};
use crate::passes::effect::{Effect, effect};
use crate::passes::structure::arguments;
use crate::types::Scalar;

/// How many instructions may run needlessly to save a branch.
const MAX_SPECULATED: usize = 6;
/// Bounds the search among those that cost nothing.
const MAX_ARMS_LEN: usize = 64;

impl Simplifier<'_> {
    /// Whether the `If` that ends at `end` only chooses between numbers that are cheap to compute.
    pub(super) fn can_select(&self, frame: Frame, end: usize, control: SelectionControl) -> bool {
        let function = &*self.editor.function;
        let (arms, received) = (&function.body[frame.start + 1..], arguments(function, self.old, end));
        if received.is_empty() || arms.len() > MAX_ARMS_LEN || control.contains(SelectionControl::DONT_FLATTEN) {
            return false;
        }
        let mut speculated = 0;
        for &id in arms.iter().filter(|&&id| id != GONE) {
            match function.insts[id].kind {
                Kind::Join | Kind::Else | Kind::DebugValue(_) => {}
                _ if effect(&function.insts[id]) == Effect::Cheap => speculated += 1,
                _ => return false,
            }
        }
        let is_selectable = |&id: &InstId| function.insts[id].ty.shape().is_some_and(|shape| !shape.is_matrix());
        speculated <= MAX_SPECULATED && self.old[received].iter().all(is_selectable)
    }

    /// Runs both arms of the `If` that ends at `end`, and gives the position after its arguments.
    pub(super) fn select_arguments(&mut self, frame: Frame, end: usize) -> usize {
        let body = &mut self.editor.function.body;
        let (header, joins) = (body[frame.start], [body[frame.middle - 1], body[body.len() - 1]]);
        let arms = body.split_off(frame.start);
        self.meetings.remove(&end);
        self.dominators.enter(frame.header);
        for id in arms.into_iter().filter(|&id| id != GONE) {
            if let Kind::Op(_) | Kind::Math(_) = self.editor.function.insts[id].kind {
                self.keep(id);
            }
        }
        let received = arguments(self.editor.function, self.old, end);
        for (index, &argument) in self.old[received.clone()].iter().enumerate() {
            let inst = self.editor.function.insts[argument];
            let mut condition = self.editor.operands(header)[0];
            if let Some(shape) = inst.ty.shape().filter(|shape| shape.is_vector()) {
                let parts = &[condition; 4][..shape.rows.into()];
                condition = self.emit(Op::CompositeConstruct, shape.of(Scalar::Bool), InstFlags::NONE, parts);
            }
            let [yes, no] = joins.map(|join| self.editor.operands(join)[index]);
            let value = self.emit(Op::Select, inst.ty, inst.flags, &[condition, yes, no]);
            self.editor.replace(argument, value);
        }
        received.end
    }

    pub(super) fn select(&mut self, id: InstId) -> Option<Operand> {
        let &[mut condition, mut yes, mut no] = self.editor.operands(id) else { return None };
        let known = self.uniform_bits(condition).map(|bits| bits != 0).or_else(|| self.truth(condition));
        match (known, yes, no) {
            (Some(true), ..) | (_, _, Operand::Undefined(_)) => return Some(yes),
            (Some(false), ..) | (_, Operand::Undefined(_), _) => return Some(no),
            _ if yes == no => return Some(yes),
            _ => {}
        }
        if let Some((Op::LogicalNot, &[opposite])) = self.editor.definition(condition) {
            (condition, yes, no) = (opposite, no, yes);
            self.editor.set_operands(id, &[condition, yes, no]);
        }
        if self.editor.type_of(condition) != self.editor.function.insts[id].ty {
            return None;
        }
        match (self.uniform_bits(yes), self.uniform_bits(no)) {
            (Some(1), Some(0)) => return Some(condition),
            (Some(0), Some(1)) => self.editor.rewrite(id, Op::LogicalNot, &[condition]),
            (Some(1), _) => self.editor.rewrite(id, Op::LogicalOr, &[condition, no]),
            (_, Some(0)) => self.editor.rewrite(id, Op::LogicalAnd, &[condition, yes]),
            _ if yes == condition => self.editor.rewrite(id, Op::LogicalOr, &[condition, no]),
            _ if no == condition => self.editor.rewrite(id, Op::LogicalAnd, &[condition, yes]),
            _ => {}
        }
        None
    }
}
