//! Going back from a value to the input of the pixel shader that it came from, to evaluate that somewhere else.

use spirv::GlslStd450Op;

use super::semantic::Meaning;
use super::signature::{Node, NodeId};
use crate::check::hlsl::Checker;
use crate::check::hlsl::part::Step;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::Value;
use crate::tree::{ExprId, GlobalId};
use crate::types::{Length, Scalar, Traits};

impl Checker<'_> {
    /// The part of an input that `step` leads to, if that is the same wherever it is asked for.
    pub(crate) fn input_part(&mut self, whole: NodeId, step: Step, ty: Ty) -> Option<NodeId> {
        let step = match step {
            // An array has such a step only for an index that varies or is out of range.
            Step::Index(index) if self.nodes[whole].ty.numeric().is_some() => {
                Step::Part(self.b.as_integer(index)? as u32)
            }
            Step::Part(_) | Step::Swizzle(_) | Step::Elements(_) => step,
            _ => return None,
        };
        match (&self.nodes[whole], step) {
            (Node { leaf: None, within: None, .. }, Step::Part(position)) => self.child(whole, position),
            _ => Some(self.nodes.push(Node { within: Some((whole, step)), ..Node::new(ty, Vec::new(), None) })),
        }
    }

    /// The leaf that `node` is or lies in, its variable, and the steps from there to `node`, last first.
    fn way_to(&self, mut node: NodeId) -> Option<(NodeId, GlobalId, Vec<Step>)> {
        let mut steps = Vec::new();
        while let Some((whole, step)) = self.nodes[node].within {
            steps.push(step);
            node = whole;
        }
        let (_, global, _) = self.variable_of(node).filter(|found| found.0.meaning == Meaning::Plain)?;
        Some((node, global, steps))
    }

    fn follow(&mut self, whole: ExprId, steps: Vec<Step>) -> ExprId {
        steps.into_iter().rfold(whole, |whole, step| self.take_step(whole, step))
    }

    /// The value that a flat input has at one vertex of the triangle. `vertex` must be shared.
    pub(crate) fn input_at_vertex(&mut self, input: Value, vertex: ExprId) -> Option<ExprId> {
        let (leaf, global, steps) = self.way_to(input.origin?)?;
        let module = &mut self.b.module;
        let variable = &mut module.globals[global];
        let traits = &mut variable.qualifiers.traits;
        if traits.has(Traits::FLAT) {
            *traits = traits.without(Traits::FLAT).with(Traits::PER_VERTEX).with(Traits::ARRAYED);
            variable.ty = module.types.array(variable.ty, Length::Fixed(3));
        }
        let whole = traits.has(Traits::PER_VERTEX).then(|| self.read_varyings(leaf, Some(vertex)))?;
        Some(self.follow(whole, steps))
    }

    /// `operand` must be shared.
    pub(crate) fn interpolate_input(
        &mut self,
        input: Value,
        op: GlslStd450Op,
        operand: Option<ExprId>,
    ) -> Option<ExprId> {
        let (_, global, steps) = self.way_to(input.origin?)?;
        self.innermost(input.ty).numeric().filter(|shape| shape.base.scalar() == Scalar::F32)?;
        // It is the same everywhere, and its variable may yet become an array of vertices.
        if self.b.module.globals[global].qualifiers.traits.has(Traits::FLAT.with(Traits::PER_VERTEX)) {
            return Some(self.read(input));
        }
        let place = self.b.global(global);
        let whole = self.interpolate(place, op, operand);
        Some(self.follow(whole, steps))
    }

    fn interpolate(&mut self, place: ExprId, op: GlslStd450Op, operand: Option<ExprId>) -> ExprId {
        let ty = self.b.ty(place);
        if ty.shape().is_some_and(|shape| !shape.is_matrix()) {
            return self.b.math(op, ty, &[&[place], operand.as_slice()].concat());
        }
        let mut parts = Vec::new();
        for position in 0..self.b.module.types.part_count(ty).unwrap_or(0) {
            let part = self.b.part(place, position);
            parts.push(self.interpolate(part, op, operand));
        }
        self.b.construct(ty, &parts)
    }
}
