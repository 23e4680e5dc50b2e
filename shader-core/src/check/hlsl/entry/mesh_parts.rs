//! Writing a part of a mesh shader's output that no variable holds as it is. Outputs cannot be read, so only that
//! part may be touched.

use super::semantic::Meaning;
use super::signature::NodeId;
use super::transfer::scalar_type;
use crate::check::hlsl::Checker;
use crate::check::hlsl::part::Step;
use crate::check::hlsl::ty::{Kind, Ty};
use crate::check::hlsl::value::{Proxy, Value};
use crate::syntax::BinaryOp;
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::{Length, Scalar, TypeId};

/// A shared value, and the vertex or primitive that it is for.
#[derive(Clone, Copy)]
struct Write {
    vertex: ExprId,
    value: Value,
}

impl Checker<'_> {
    /// Stores the shared `new` as steps of the open sequence, if the pinned `target` is such a part.
    pub(crate) fn write_output_part(&mut self, target: Value, new: ExprId) -> Option<()> {
        let (node, vertex, steps) = self.way_to_output(target)?;
        self.write_within(node, &steps, Write { vertex, value: Value::tree(target.ty, new, target.span) })
    }

    fn way_to_output(&self, part: Value) -> Option<(NodeId, ExprId, Vec<Step>)> {
        match self.as_proxy(part)? {
            Proxy::Outputs { node, index } => Some((node, index?, Vec::new())),
            Proxy::Within { step: Step::Bits(_) | Step::Spread(_), .. } => None,
            Proxy::Within { whole, step } => {
                let (node, vertex, mut steps) = self.way_to_output(whole)?;
                steps.push(step);
                Some((node, vertex, steps))
            }
            _ => None,
        }
    }

    fn write_within(&mut self, node: NodeId, steps: &[Step], write: Write) -> Option<()> {
        let Some((&step, rest)) = steps.split_first() else {
            let value = self.read(write.value);
            self.write_varyings(node, Some(write.vertex), value);
            return Some(());
        };
        let Some((leaf, global, first)) = self.variable_of(node) else {
            let count = self.nodes[node].children.len() as u32;
            return self.at_position(step, count, &mut |checker, position| {
                checker.write_within(checker.child(node, position)?, rest, write)
            });
        };
        let ty = leaf.varying.ty;
        if let Meaning::Array(..) | Meaning::Distances(_) = leaf.meaning {
            let positions: Vec<u32> = (first..first + self.contents(ty).leaves as u32).collect();
            return self.write_scalars(node, ty, &positions, steps, write);
        }
        let stored = self.stored_type(leaf);
        let base = self.innermost(stored).numeric()?.base;
        let [like_whole, like_part] = [ty, write.value.ty]
            .map(|ty| self.arithmetic(self.innermost(ty)).map(|shape| self.with_innermost(ty, shape.of(base))));
        let ((&last, before), like_part) = (steps.split_last()?, like_part.filter(|_| like_whole == Some(stored))?);
        let (value, whole) = (self.cast(write.value, like_part), self.place_of(global, Some(write.vertex)));
        let (value, place) =
            (self.operand(value, like_part), before.iter().fold(whole, |place, &step| self.take_step(place, step)));
        let place = self.b.share(place);
        self.write_step(place, last, value);
        Some(())
    }

    /// `positions` are where the scalars of a `ty` lie in the built-in array of the leaf `node`.
    fn write_scalars(&mut self, node: NodeId, ty: Ty, positions: &[u32], steps: &[Step], write: Write) -> Option<()> {
        let (leaf, global, _) = self.variable_of(node)?;
        let Some((&step, rest)) = steps.split_first() else {
            let array = self.array_type(scalar_type(leaf.meaning), Length::Fixed(positions.len() as u32));
            let scalars = self.cast(write.value, array);
            let scalars = self.operand(scalars, array);
            for (at, &position) in positions.iter().enumerate() {
                let array = self.place_of(global, Some(write.vertex));
                let (place, scalar) = (self.b.part(array, position), self.b.part(scalars, at as u32));
                self.store(place, scalar);
            }
            return Some(());
        };
        let part = match (self.kind(ty), self.arithmetic(ty), step) {
            (_, Some(shape), Step::Swizzle(picked) | Step::Elements(picked)) => {
                let pick = |&at: &u8| positions.get(usize::from(at / 4 * shape.columns + at % 4)).copied();
                let positions: Option<Vec<u32>> = picked.as_slice().iter().map(pick).collect();
                return self.write_scalars(node, Ty::sized(shape.base, picked.len), &positions?, rest, write);
            }
            (_, Some(shape), _) => Ty::sized(shape.base, if shape.is_grid() { shape.columns } else { 1 }),
            (Kind::Array(element, _), ..) => element,
            _ => return None,
        };
        let parts: Vec<&[u32]> = positions.chunks(self.contents(part).leaves as usize).collect();
        self.at_position(step, parts.len() as u32, &mut |checker, position| {
            checker.write_scalars(node, part, parts[position as usize], rest, write)
        })
    }

    /// Runs what `write` builds for the position below `count` that `step` selects, which may vary.
    fn at_position(
        &mut self,
        step: Step,
        count: u32,
        write: &mut dyn FnMut(&mut Self, u32) -> Option<()>,
    ) -> Option<()> {
        let index = match step {
            Step::Part(position) => self.b.u32(position),
            Step::Index(index) => self.b.convert(index, Scalar::U32),
            _ => return None,
        };
        if let Some(position) = self.b.as_integer(index) {
            return if position < count.into() { write(self, position as u32) } else { Some(()) };
        }
        let index = self.b.share(index);
        self.spend(count.into(), self.b.span).then_some(())?;
        for position in 0..count {
            let (mark, outcome, nothing) = (self.b.begin(), write(self, position), self.nothing());
            let (then, position) = (self.b.finish(mark, nothing), self.b.u32(position));
            outcome?;
            let kind =
                ExprKind::Conditional(self.b.componentwise(BinaryOp::Equal, index, position), then, self.nothing());
            let branch = self.b.push(kind, TypeId::VOID, ExprFlags::EFFECT);
            self.b.step(branch);
        }
        Some(())
    }
}
