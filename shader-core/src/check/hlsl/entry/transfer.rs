//! Reading and writing inputs and outputs. A `vertex` selects the element where there is one for each.

use spirv::BuiltIn;

use super::semantic::Meaning;
use super::signature::{Leaf, NodeId};
use crate::check::hlsl::Checker;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::{Proxy, Value};
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::Base;
use crate::tree::{ExprId, GlobalId};
use crate::types::{Length, Scalar, Traits, TypeId};

impl Checker<'_> {
    pub(super) fn variable_of(&self, node: NodeId) -> Option<(Leaf, GlobalId, u32)> {
        let leaf = self.nodes[node].leaf?;
        let (global, first) = leaf.variable?;
        Some((leaf, global, first))
    }

    pub(super) fn place_of(&mut self, global: GlobalId, vertex: Option<ExprId>) -> ExprId {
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
                let (stored, place) = (self.stored_type(leaf), self.place_of(global, vertex));
                let place = self.as_in_direct3d(leaf.meaning, place);
                self.cast(Value::tree(stored, place, span), ty)
            }
        };
        self.read(value)
    }

    /// The input in `place`, with the meaning that it has in Direct3D if an option asks for that.
    fn as_in_direct3d(&mut self, meaning: Meaning, place: ExprId) -> ExprId {
        let options = &self.options.hlsl;
        let first = match meaning {
            Meaning::BuiltIn(BuiltIn::FragCoord, _) if options.dx_position_w => {
                let (xyz, w, one) =
                    (self.b.components(place, 0, 3), self.b.part(place, 3), self.b.number(TypeId::F32, 1.0));
                let (xyz, w) = (self.b.value(xyz), self.b.value(w));
                let w = self.b.componentwise(BinaryOp::Divide, one, w);
                return self.b.construct(self.b.ty(place), &[xyz, w]);
            }
            Meaning::BuiltIn(BuiltIn::VertexIndex, Ty::UINT) if options.dx_vertex_id => {
                self.built_in_input(BuiltIn::BaseVertex, Ty::INT)
            }
            Meaning::BuiltIn(BuiltIn::InstanceIndex, Ty::UINT) if options.dx_instance_id => {
                self.built_in_input(BuiltIn::BaseInstance, Ty::UINT)
            }
            _ => return place,
        };
        let (index, first) = (self.b.value(place), self.b.convert(first, Scalar::U32));
        self.b.componentwise(BinaryOp::Subtract, index, first)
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
}

pub(super) fn scalar_type(array: Meaning) -> Ty {
    Ty::scalar(if let Meaning::Array(_, base, _) = array { base } else { Base::Float })
}
