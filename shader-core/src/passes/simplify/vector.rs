//! Shuffles, insertions and constructions of vectors: each is traced lane by lane and becomes at most one instruction.

use spirv::Op;

use super::{IsVector, Simplifier};
use crate::ir::{InstId, Operand};
use crate::passes::edit::{fixed_constant, fixed_index};
use crate::types::{ConstId, ConstantKind, Shape, TypeId};

/// How far back a lane is followed, which keeps the cost of each instruction constant.
const MAX_STEPS: usize = 16;

/// Where one component of a vector is to be had, in one way or both.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub(super) scalar: Option<Operand>,
    pub(super) origin: Option<(Operand, u32)>,
}

impl Lane {
    fn is_undefined(&self) -> bool {
        matches!(self.scalar, Some(Operand::Undefined(_)))
    }
}

impl Simplifier<'_> {
    pub(super) fn lane(&self, mut vector: Operand, mut index: u32) -> Lane {
        for _ in 0..MAX_STEPS {
            let Some(shape) = self.shape_of(vector) else { break };
            let undefined = Operand::Undefined(TypeId::scalar(shape.scalar));
            match (vector, self.editor.definition(vector)) {
                _ if index >= shape.rows.into() => return self.scalar_lane(undefined),
                (Operand::Undefined(_), _) => return self.scalar_lane(undefined),
                _ if shape.is_scalar() => return self.scalar_lane(vector),
                (Operand::Constant(constant), _) => {
                    let constants = &self.editor.module.constants;
                    match constants[constant].kind {
                        ConstantKind::Composite(parts) if !constants[constant].specialized => {
                            return self.scalar_lane(Operand::Constant(constants[parts][index as usize]));
                        }
                        _ => break,
                    }
                }
                (_, Some((op, operands))) => match self.source_of_lane(op, operands, index) {
                    Some(source) => (vector, index) = source,
                    None => break,
                },
                _ => break,
            }
        }
        match self.shape_of(vector) {
            Some(shape) if shape.is_scalar() => self.scalar_lane(vector),
            _ => Lane { scalar: None, origin: Some((vector, index)) },
        }
    }

    /// The scalar or vector operand that an instruction takes a lane from, and the lane there.
    fn source_of_lane(&self, op: Op, operands: &[Operand], index: u32) -> Option<(Operand, u32)> {
        let (sources, mut index) = match (op, operands) {
            (Op::CompositeInsert, &[part, whole, Operand::Literal(place)]) => {
                return Some(if place == index { (part, 0) } else { (whole, index) });
            }
            (Op::CompositeConstruct, _) => (operands, index),
            (Op::VectorShuffle, _) => match operands[2 + index as usize] {
                Operand::Literal(selected) => (&operands[..2], selected),
                _ => return None,
            },
            _ => return None,
        };
        for &source in sources {
            let width = u32::from(self.shape_of(source)?.rows);
            if index < width {
                return Some((source, index));
            }
            index -= width;
        }
        None
    }

    fn scalar_lane(&self, scalar: Operand) -> Lane {
        let origin = match self.editor.definition(scalar) {
            Some((Op::CompositeExtract, &[vector, Operand::Literal(index)])) => {
                self.shape_of(vector).map(|_| (vector, index))
            }
            _ => None,
        };
        Lane { scalar: Some(scalar), origin }
    }

    fn shape_of(&self, operand: Operand) -> Option<Shape> {
        match operand {
            Operand::Value(id) => self.editor.function.insts[id].ty.shape(),
            Operand::Constant(constant) => self.editor.module.constants[constant].ty.shape(),
            Operand::Undefined(ty) => ty.shape(),
            _ => None,
        }
    }

    pub(super) fn rebuild_vector(&mut self, id: InstId, op: Op) -> Option<Operand> {
        let ty = self.editor.function.insts[id].ty;
        let shape = ty.shape()?;
        let lanes: Vec<Lane> = (0..shape.rows.into()).map(|index| self.lane(Operand::Value(id), index)).collect();
        if lanes.iter().any(|lane| lane.origin.is_some_and(|origin| origin.0 == Operand::Value(id))) {
            return None;
        }
        if lanes.iter().all(Lane::is_undefined) {
            return Some(Operand::Undefined(ty));
        }
        if lanes.iter().all(|lane| lane.is_undefined() || self.constant_lane(lane).is_some()) {
            return self.constant_lanes(ty, &lanes);
        }
        if let Some(vector) = self.vector_in_place(shape, &lanes) {
            return Some(vector);
        }
        let is_rearranged = |&part: &Operand| {
            matches!(self.editor.definition(part), Some((Op::CompositeExtract | Op::VectorShuffle, _)))
        };
        let saves_by_shuffling = op != Op::CompositeConstruct || self.editor.operands(id).iter().any(is_rearranged);
        if saves_by_shuffling && let Some(operands) = self.as_shuffle(ty, &lanes) {
            self.editor.rewrite(id, Op::VectorShuffle, &operands);
        } else if let Some(scalars) = lanes.iter().map(|lane| lane.scalar).collect::<Option<Vec<_>>>()
            && !lanes.iter().any(Lane::is_undefined)
        {
            self.editor.rewrite(id, Op::CompositeConstruct, &scalars);
        }
        None
    }

    fn constant_lane(&self, lane: &Lane) -> Option<ConstId> {
        fixed_constant(self.editor.module, lane.scalar?)
    }

    /// A vector with the constant lanes in their places.
    fn constant_lanes(&mut self, ty: TypeId, lanes: &[Lane]) -> Option<Operand> {
        let filler = lanes.iter().find_map(|lane| self.constant_lane(lane))?;
        let parts: Vec<ConstId> = lanes.iter().map(|lane| self.constant_lane(lane).unwrap_or(filler)).collect();
        Some(Operand::Constant(self.editor.module.constants.composite(ty, &parts)))
    }

    /// The vector that already has these lanes.
    fn vector_in_place(&self, shape: Shape, lanes: &[Lane]) -> Option<Operand> {
        let (vector, _) = lanes.iter().find_map(|lane| lane.origin)?;
        let is_in_place = |(index, lane): (u32, &Lane)| lane.is_undefined() || lane.origin == Some((vector, index));
        (self.shape_of(vector) == Some(shape) && (0..).zip(lanes).all(is_in_place)).then_some(vector)
    }

    /// The operands of a shuffle, if the lanes come from two vectors, of which one may be made of constants.
    fn as_shuffle(&mut self, ty: TypeId, lanes: &[Lane]) -> Option<Vec<Operand>> {
        let first = lanes.iter().find_map(|lane| lane.origin)?.0;
        let width = u32::from(self.shape_of(first)?.rows);
        let constants = self.constant_lanes(ty, lanes);
        let (mut second, mut selected) = (None, Vec::with_capacity(lanes.len()));
        for (position, lane) in (0..).zip(lanes) {
            let (vector, index) = match lane.origin {
                Some(origin) => origin,
                None if lane.is_undefined() => (first, 0),
                None => (self.constant_lane(lane).and(constants)?, position),
            };
            if vector != first && *second.get_or_insert(vector) != vector {
                return None;
            }
            selected.push(Operand::Literal(if vector == first { index } else { width + index }));
        }
        Some([&[first, second.unwrap_or(first)], selected.as_slice()].concat())
    }

    /// A dynamic index that has become constant selects like a literal.
    pub(super) fn dynamic_component(&mut self, id: InstId, op: Op) -> Option<Operand> {
        let operands = self.editor.operands(id);
        let (vector, part, index) = (operands[0], operands[1], operands[operands.len() - 1]);
        let ty = Some(self.editor.type_of(vector)).filter(IsVector::is_vector)?;
        let position = Operand::Literal(fixed_index(self.editor.module, ty, index)?);
        match op {
            Op::VectorExtractDynamic => self.editor.rewrite(id, Op::CompositeExtract, &[vector, position]),
            _ => self.editor.rewrite(id, Op::CompositeInsert, &[part, vector, position]),
        }
        self.apply_rules(id)
    }
}
