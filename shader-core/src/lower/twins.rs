//! Conversion between a value and the laid-out twin that stands for it in memory.

use spirv::{Op, SelectionControl};

use super::Lowerer;
use super::place::Place;
use crate::SpirvVersion;
use crate::arena::List;
use crate::ir::{Contents, InstFlags, Kind, Operand};
use crate::types::{Length, Scalar, Type, TypeId};

/// An aggregate of more parts than this is copied piece by piece in memory, its arrays by loops.
const MAX_UNROLLED_LEAVES: u32 = 64;

impl Lowerer<'_> {
    pub(super) fn load_converted(&mut self, place: &Place, ty: TypeId, flags: InstFlags) -> Operand {
        if self.converts_whole(place, place.ty, ty) {
            let stored = self.load_as_stored(place, flags);
            let value = self.convert(stored, place.ty, ty);
            return if place.mirrored { self.mirror(place, value) } else { value };
        }
        let copy = self.temporary(ty);
        self.copy_parts(&copy, place);
        self.load_as_stored(&copy, flags)
    }

    pub(super) fn store_converted(&mut self, place: &Place, value: Operand, ty: TypeId) {
        if self.converts_whole(place, ty, place.ty) {
            let value = if place.mirrored { self.mirror(place, value) } else { value };
            let stored = self.convert(value, ty, place.ty);
            return self.store_as_stored(place, stored);
        }
        let copy = self.spill(value);
        self.copy_parts(place, &copy);
    }

    fn converts_whole(&mut self, place: &Place, from: TypeId, to: TypeId) -> bool {
        if place.mirrored {
            return from.shape().is_some();
        }
        let facts = self.facts(from);
        facts.leaves <= MAX_UNROLLED_LEAVES || facts.contents.has(Contents::OPAQUE) || self.copies_logically(from, to)
    }

    fn copies_logically(&mut self, from: TypeId, to: TypeId) -> bool {
        let contents = self.facts(from).contents.with(self.facts(to).contents);
        self.version >= SpirvVersion::V1_4 && !contents.has(Contents::BOOL)
    }

    fn convert(&mut self, value: Operand, from: TypeId, to: TypeId) -> Operand {
        if from == to || self.facts(from).contents.has(Contents::OPAQUE) {
            return value;
        }
        if let Some(shape) = to.shape() {
            let stored = if shape.scalar.is_bool() { from } else { to };
            let [zero, one] = [0, 1].map(|bits| {
                let component =
                    self.module.constants.scalar(stored.shape().map_or(Scalar::U32, |shape| shape.scalar), bits);
                Operand::Constant(self.module.constants.splat(stored, component))
            });
            return match shape.scalar {
                Scalar::Bool => self.add_op(Op::INotEqual, to, &[value, zero]),
                _ => self.add_op(Op::Select, to, &[value, one, zero]),
            };
        }
        let Some(count) = self.module.types.part_count(from).filter(|_| !self.copies_logically(from, to)) else {
            let is_aggregate = matches!(self.module.types.get(from), Type::Array { .. } | Type::Struct(_));
            return if is_aggregate { self.add_op(Op::CopyLogical, to, &[value]) } else { value };
        };
        let base = self.stack.len();
        for position in 0..count {
            let (from, to) = (self.module.types.part(from, position), self.module.types.part(to, position));
            let part = self.extract(value, position, from);
            let part = self.convert(part, from, to);
            self.stack.push(part);
        }
        self.add_from_stack(Kind::Op(Op::CompositeConstruct), to, InstFlags::NONE, base)
    }

    /// Copies an aggregate that is too large to convert as a value. One of the places is a temporary.
    fn copy_parts(&mut self, to: &Place, from: &Place) {
        match self.module.types.get(from.ty) {
            _ if self.budget == 0 || !self.live => {}
            Type::Array { length, .. } => self.copy_elements(to, from, length),
            _ => {
                for position in 0..self.module.types.part_count(from.ty).unwrap_or(0) {
                    let (to, from) = (self.part(to, position), self.part(from, position));
                    self.copy(&to, &from);
                }
            }
        }
    }

    fn copy(&mut self, to: &Place, from: &Place) {
        let (memory, plain) = if to.is_private() { (from, to.ty) } else { (to, from.ty) };
        if self.converts_whole(memory, from.ty, to.ty) {
            let value = self.load(from, plain, InstFlags::NONE);
            self.store(to, value);
        } else {
            self.copy_parts(to, from);
        }
    }

    fn copy_elements(&mut self, to: &Place, from: &Place, length: Length) {
        let length = match length {
            Length::Fixed(length) => self.uint(length),
            Length::Specialized(length) => Operand::Constant(length),
            Length::Open => {
                self.session.reports.error(self.span, "an array whose length is not known cannot be copied");
                return;
            }
        };
        let index_type = self.type_of(length);
        let scalar = index_type.shape().map_or(Scalar::U32, |shape| shape.scalar);
        let [zero, one] = [0, 1].map(|bits| Operand::Constant(self.module.constants.scalar(scalar, bits)));

        self.add(Kind::Loop(List::EMPTY), TypeId::VOID, InstFlags::NONE, &[zero]);
        let index = self.add(Kind::Argument, index_type, InstFlags::NONE, &[]);
        let in_range = self.add_op(Op::ULessThan, TypeId::BOOL, &[index, length]);
        self.break_unless(in_range, SelectionControl::NONE);
        let (to, from) = (self.element(to, index), self.element(from, index));
        self.copy(&to, &from);
        self.terminate(Kind::Continue, &[]);
        self.begin(Kind::Continuing);
        let next = self.add_op(Op::IAdd, index_type, &[index, one]);
        let always = Operand::Constant(self.module.constants.bool(true));
        self.terminate(Kind::Repeat, &[always, next]);
        self.end(true);
    }
}
