//! Loads and stores.

use spirv::{Op, StorageClass};

use super::Lowerer;
use super::expression::result_flags;
use super::memory_model::{Direction, MEMORY_QUALIFIERS};
use super::place::{Access, Place};
use crate::Stage;
use crate::ir::{Contents, InstFlags, Kind, Operand};
use crate::tree::{Expr, Swizzle};
use crate::types::{Traits, TypeId};

impl Lowerer<'_> {
    /// The value of `expr`, which is what `access` holds.
    #[inline]
    pub(super) fn read(&mut self, access: Access, expr: &Expr) -> Operand {
        let place = match &access {
            Access::Value(value) => return *value,
            Access::Place(place) => place,
        };
        self.span = expr.span;
        let flags = result_flags(expr);
        let value = match (place.swizzle, place.ty.shape(), expr.ty.shape()) {
            (Some(swizzle), Some(stored), Some(wanted)) => {
                let vector = self.load(place, stored.of(wanted.scalar), flags);
                self.shuffle(vector, swizzle, expr.ty, flags)
            }
            _ => self.load(place, expr.ty, flags),
        };
        if place.traits.has(Traits::NON_UNIFORM) { self.non_uniform(value, expr) } else { value }
    }

    pub(super) fn shuffle(&mut self, vector: Operand, swizzle: Swizzle, ty: TypeId, flags: InstFlags) -> Operand {
        let [x, y, z, w] = swizzle.components;
        let len = swizzle.len as usize;
        if x == 0 && y == 1 && (len < 3 || z == 2) && (len < 4 || w == 3) && self.type_of(vector) == ty {
            return vector;
        }
        let component = |component: u8| Operand::Literal(component as u32);
        let operands = [vector, vector, component(x), component(y), component(z), component(w)];
        self.add(Kind::Op(Op::VectorShuffle), ty, flags, &operands[..2 + len])
    }

    /// The value of type `ty` in `place`, whatever its swizzle.
    #[inline]
    pub(super) fn load(&mut self, place: &Place, ty: TypeId, flags: InstFlags) -> Operand {
        if place.ty.index() == ty.index() && !place.mirrored {
            self.load_as_stored(place, flags)
        } else {
            self.load_converted(place, ty, flags)
        }
    }

    pub(super) fn load_as_stored(&mut self, place: &Place, mut flags: InstFlags) -> Operand {
        if matches!(place.storage, StorageClass::Output) && self.stage_of(place) == Some(Stage::Mesh) {
            self.session
                .reports
                .error(self.span, "a mesh shader cannot read its outputs")
                .help("work on a copy, and assign that");
        }
        let pointer = self.pointer(place);
        if place.traits.has(Traits::RELAXED_PRECISION)
            && !matches!(place.ty.shape(), Some(shape) if shape.scalar.is_bool())
        {
            flags.insert(InstFlags::RELAXED);
        }
        if place.ty.index() > TypeId::VOID.index() && self.facts(place.ty).contents.has(Contents::OPAQUE) {
            return self.load_resource(place, pointer, flags);
        }
        if !self.has_memory_operands(place) {
            return self.add(Kind::Op(Op::Load), place.ty, flags, &[pointer]);
        }
        let base = self.stack.len();
        self.stack.push(pointer);
        flags.insert(self.push_memory_operands(place, Direction::Read));
        self.add_from_stack(Kind::Op(Op::Load), place.ty, flags, base)
    }

    /// The qualifiers of an image concern its texels, so they wait for the instruction that reads or writes one.
    fn load_resource(&mut self, place: &Place, pointer: Operand, flags: InstFlags) -> Operand {
        self.function.needs_legalizing |= self.module.types.part_count(place.ty).is_some();
        let resource = self.add(Kind::Op(Op::Load), place.ty, flags, &[pointer]);
        if place.traits.has(MEMORY_QUALIFIERS) {
            self.qualified.push((resource, place.traits));
        }
        resource
    }

    pub(super) fn store(&mut self, place: &Place, value: Operand) {
        let ty = self.type_of(value);
        match place.swizzle {
            Some(swizzle) => self.store_components(&Place { swizzle: None, ..*place }, swizzle, value, ty),
            None if place.ty.index() == ty.index() && !place.mirrored => self.store_as_stored(place, value),
            None => self.store_converted(place, value, ty),
        }
    }

    pub(super) fn store_as_stored(&mut self, place: &Place, value: Operand) {
        let pointer = self.pointer(place);
        if !self.has_memory_operands(place) {
            self.add(Kind::Op(Op::Store), TypeId::VOID, InstFlags::NONE, &[pointer, value]);
            return;
        }
        let base = self.stack.len();
        self.stack.extend_from_slice(&[pointer, value]);
        let flags = self.push_memory_operands(place, Direction::Write);
        self.add_from_stack(Kind::Op(Op::Store), TypeId::VOID, flags, base);
    }

    fn store_components(&mut self, vector: &Place, swizzle: Swizzle, value: Operand, ty: TypeId) {
        let (Some(stored), Some(given)) = (vector.ty.shape(), ty.shape()) else { return };
        let covers_all = swizzle.len == stored.rows;
        if !covers_all && !vector.is_private() {
            // Another invocation may be writing the other components.
            for (position, &component) in swizzle.as_slice().iter().enumerate() {
                let place = self.part(vector, component.into());
                let part = self.component_to_store(value, position as u32, given.scalar);
                self.store(&place, part);
            }
            return;
        }
        let whole = stored.of(given.scalar);
        let flags = super::builder::variable_flags(vector.traits.only(Traits::RELAXED_PRECISION));
        let old = if covers_all { value } else { self.load(vector, whole, flags) };
        let mut operands =
            [old, value, Operand::Literal(0), Operand::Literal(1), Operand::Literal(2), Operand::Literal(3)];
        for (position, &component) in swizzle.as_slice().iter().enumerate() {
            operands[2 + component as usize] = Operand::Literal(stored.rows as u32 + position as u32);
        }
        let merged = self.add(Kind::Op(Op::VectorShuffle), whole, flags, &operands[..2 + stored.rows as usize]);
        self.store(vector, merged);
    }
}
