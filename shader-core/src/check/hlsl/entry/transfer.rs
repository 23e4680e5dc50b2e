//! Reading and writing inputs and outputs. A `vertex` selects the element where there is one for each.

use spirv::{BuiltIn, GlslStd450Op};

use super::semantic::Meaning;
use super::signature::{Leaf, NodeId};
use crate::check::hlsl::Checker;
use crate::check::hlsl::part::Step;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::{Proxy, Value};
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::Base;
use crate::tree::{ExprId, GlobalId};
use crate::types::{Length, Scalar, Traits, TypeId};

impl Checker<'_> {
    fn variable_of(&self, node: NodeId) -> Option<(Leaf, GlobalId, u32)> {
        let leaf = self.nodes[node].leaf?;
        let (global, first) = leaf.variable?;
        Some((leaf, global, first))
    }

    fn place_of(&mut self, global: GlobalId, vertex: Option<ExprId>) -> ExprId {
        let place = self.b.global(global);
        match vertex {
            Some(vertex) => self.b.index(place, vertex),
            // Such an input is otherwise flat, which is the value at the first vertex.
            None if self.b.module.globals[global].qualifiers.traits.has(Traits::PER_VERTEX) => self.b.part(place, 0),
            None => place,
        }
    }

    /// `vertex` must be shared.
    pub(crate) fn read_varyings(&mut self, node: NodeId, vertex: Option<ExprId>) -> ExprId {
        let (ty, span) = (self.nodes[node].ty, self.b.span);
        let Some((leaf, global, first)) = self.variable_of(node) else {
            let parts: Vec<ExprId> =
                self.nodes[node].children.clone().into_iter().map(|child| self.read_varyings(child, vertex)).collect();
            let lowered = self.lower(ty);
            return if parts.is_empty() { self.b.zero(lowered) } else { self.b.construct(lowered, &parts) };
        };
        let value = match leaf.meaning {
            Meaning::Array(..) | Meaning::Distances(_) => {
                let scalars = (first..first + self.contents(ty).leaves as u32).map(|position| {
                    let array = self.place_of(global, vertex);
                    Value::tree(scalar_type(leaf.meaning), self.b.part(array, position), span)
                });
                let scalars = scalars.collect();
                self.assemble(ty, scalars)
            }
            _ => {
                let (stored, mut place) = (self.stored_type(leaf), self.place_of(global, vertex));
                if matches!(leaf.meaning, Meaning::BuiltIn(BuiltIn::FragCoord, _)) && self.options.hlsl.dx_position_w {
                    let (xyz, w, one) =
                        (self.b.components(place, 0, 3), self.b.part(place, 3), self.b.number(TypeId::F32, 1.0));
                    let (xyz, w) = (self.b.value(xyz), self.b.value(w));
                    let w = self.b.componentwise(BinaryOp::Divide, one, w);
                    place = self.b.construct(self.b.ty(place), &[xyz, w]);
                }
                self.cast(Value::tree(stored, place, span), ty)
            }
        };
        self.read(value)
    }

    /// The array with an element for each of `count` vertices.
    pub(super) fn read_all_vertices(&mut self, node: NodeId, ty: Ty, count: u32) -> ExprId {
        let vertices = (0..count).map(|vertex| {
            let vertex = self.b.u32(vertex);
            self.read_varyings(node, Some(vertex))
        });
        let (vertices, ty): (Vec<ExprId>, _) = (vertices.collect(), self.lower(ty));
        self.b.construct(ty, &vertices)
    }

    /// As steps of the open sequence. `vertex` must be shared.
    pub(crate) fn write_varyings(&mut self, node: NodeId, vertex: Option<ExprId>, value: ExprId) {
        let Some((leaf, global, first)) = self.variable_of(node) else {
            let whole = self.b.share(value);
            for (position, child) in self.nodes[node].children.clone().into_iter().enumerate() {
                let part = self.b.part(whole, position as u32);
                self.write_varyings(child, vertex, part);
            }
            return;
        };
        let value = self.computed(leaf.varying.ty, value);
        if let Meaning::Array(..) | Meaning::Distances(_) = leaf.meaning {
            let count = self.contents(value.ty).leaves as u32;
            let ty = self.array_type(scalar_type(leaf.meaning), Length::Fixed(count));
            let scalars = self.cast(value, ty);
            let scalars = self.operand(scalars, ty);
            for position in 0..count {
                let array = self.place_of(global, vertex);
                let (place, scalar) = (self.b.part(array, first + position), self.b.part(scalars, position));
                self.store(place, scalar);
            }
        } else {
            let stored = self.stored_type(leaf);
            let value = self.cast(value, stored);
            let (place, value) = (self.place_of(global, vertex), self.read(value));
            self.store(place, value);
        }
    }

    /// The outputs of a mesh shader for one vertex or primitive: a place, if a variable holds them as they are.
    pub(crate) fn output_value(&mut self, node: NodeId, index: ExprId) -> Value {
        let (ty, span) = (self.nodes[node].ty, self.b.span);
        match self.variable_of(node) {
            Some((leaf, global, _))
                if !matches!(leaf.meaning, Meaning::Array(..) | Meaning::Distances(_))
                    && self.stored_type(leaf) == ty =>
            {
                Value::tree(ty, self.place_of(global, Some(index)), span).writable(true)
            }
            _ => self.proxy(ty, Proxy::Outputs { node, index: Some(index) }, span).writable(true),
        }
    }

    /// Writes the shared `value` to some of the distances of one vertex, if that is what `step` leads to.
    pub(crate) fn write_distances(&mut self, node: NodeId, vertex: ExprId, step: Step, value: ExprId) -> Option<()> {
        let (_, global, first) =
            self.variable_of(node).filter(|found| matches!(found.0.meaning, Meaning::Distances(_)))?;
        let positions: Vec<ExprId> = match step {
            Step::Swizzle(swizzle) => swizzle.as_slice().iter().map(|&at| self.b.u32(at.into())).collect(),
            Step::Part(at) if self.b.shape(value)?.is_scalar() => vec![self.b.u32(at)],
            Step::Index(index) if self.b.shape(value)?.is_scalar() => vec![self.b.convert(index, Scalar::U32)],
            _ => return None,
        };
        for (position, scalar) in positions.into_iter().zip(self.scalars_of(value)) {
            let (array, first) = (self.place_of(global, Some(vertex)), self.b.u32(first));
            let position = self.b.componentwise(BinaryOp::Add, first, position);
            let (place, scalar) = (self.b.index(array, position), self.b.convert(scalar, Scalar::F32));
            self.store(place, scalar);
        }
        Some(())
    }

    /// The value that a flat input of a pixel shader has at one vertex of the triangle.
    pub(crate) fn input_at_vertex(&mut self, node: NodeId, vertex: ExprId) -> Option<ExprId> {
        if let Some((input, swizzle)) = self.nodes[node].swizzled {
            let whole = self.input_at_vertex(input, vertex)?;
            return Some(self.b.swizzle(whole, swizzle));
        }
        let (_, global, _) = self.variable_of(node).filter(|found| found.0.meaning == Meaning::Plain)?;
        let module = &mut self.b.module;
        let variable = &mut module.globals[global];
        let traits = &mut variable.qualifiers.traits;
        if traits.has(Traits::FLAT) {
            *traits = traits.without(Traits::FLAT).with(Traits::PER_VERTEX).with(Traits::ARRAYED);
            variable.ty = module.types.array(variable.ty, Length::Fixed(3));
        }
        traits.has(Traits::PER_VERTEX).then(|| self.read_varyings(node, Some(vertex)))
    }

    pub(crate) fn interpolate_input(
        &mut self,
        node: NodeId,
        op: GlslStd450Op,
        operand: Option<ExprId>,
    ) -> Option<ExprId> {
        if let Some((input, swizzle)) = self.nodes[node].swizzled {
            let whole = self.interpolate_input(input, op, operand)?;
            return Some(self.b.swizzle(whole, swizzle));
        }

        let (_, global, _) = self.variable_of(node).filter(|found| found.0.meaning == Meaning::Plain)?;
        let place = self.b.global(global);
        let shape = self.b.shape(place).filter(|shape| shape.scalar == Scalar::F32 && !shape.is_matrix())?;
        Some(self.b.math(op, shape.ty(), &[&[place], operand.as_slice()].concat()))
    }
}

fn scalar_type(array: Meaning) -> Ty {
    Ty::scalar(if let Meaning::Array(_, base, _) = array { base } else { Base::Float })
}
