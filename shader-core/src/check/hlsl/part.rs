//! The ways from a value to a part of it, and how such a part is read and written.

use spirv::Op;

use super::Checker;
use super::ty::Ty;
use super::value::{Form, Proxy, Value};
use crate::syntax::BinaryOp;
use crate::tree::{ExprId, Swizzle};
use crate::types::{Length, Scalar, TypeId};

/// A way from a whole to a part.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Part(u32),
    Index(ExprId),
    Swizzle(Swizzle),
    /// Elements of a matrix, each as four times its row plus its column.
    Elements(Swizzle),
    Bits(Bits),
    /// From the array that a member is stored as to its own type.
    Spread(Ty),
    /// From integers to the floats whose bits they hold.
    Floats,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bits {
    pub(super) offset: u32,
    pub(super) width: u32,
    /// The type of the field, which is as wide as that of the word that holds it.
    pub(super) scalar: Scalar,
}

impl Checker<'_> {
    /// The part of `whole` that `step` leads to. It can be written if `whole` can.
    pub(super) fn project(&mut self, whole: Value, step: Step, ty: Ty) -> Value {
        // Other threads may be writing the rest, so only this part is converted.
        if let Some(bits) = self.bits_under(whole) {
            let stored = self.bits_type(ty);
            let part = self.project(bits.writable(whole.is_writable), step, stored);
            return if part.ty.is_error() { part } else { self.project(part, Step::Floats, ty) };
        }
        let keeps_place = matches!(step, Step::Part(_) | Step::Index(_) | Step::Swizzle(_));
        let form = match whole.form {
            Form::Tree(expr) if keeps_place || !whole.is_writable => Form::Tree(self.take_step(expr, step)),
            _ if whole.is_writable => Form::Proxy(self.proxies.push(Proxy::Within { whole, step })),
            _ => {
                let read = self.read(whole);
                Form::Tree(self.take_step(read, step))
            }
        };
        match form {
            Form::Tree(expr) if self.b.is_error(expr) => Value::error(self.b.span),
            _ => {
                let origin = if let Some(input) = whole.origin { self.input_part(input, step, ty) } else { None };
                Value { ty, form, span: self.b.span, is_writable: whole.is_writable, origin }
            }
        }
    }

    /// The integers that `floats` are stored as, if they are.
    #[inline(always)]
    pub(super) fn bits_under(&self, floats: Value) -> Option<Value> {
        match self.as_proxy(floats) {
            Some(Proxy::Within { whole, step: Step::Floats }) => Some(whole),
            _ => None,
        }
    }

    /// The bits of a scalar, a vector or an array of them, as numbers of another type.
    pub(super) fn bit_cast(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        if let Some(shape) = self.b.shape(value) {
            let value = self.b.value(value);
            return self.b.op(Op::Bitcast, shape.of(scalar), &[value]);
        }
        let count = self.b.module.types.part_count(self.b.ty(value));
        let Some(count) = count.filter(|&count| self.spend(count.into(), self.b.span)) else { return self.b.error() };
        let (mark, array, mut elements) = (self.b.begin(), self.b.share(value), Vec::new());
        for position in 0..count {
            let element = self.b.part(array, position);
            elements.push(self.bit_cast(element, scalar));
        }
        let ty = self.b.module.types.array(self.b.ty(elements[0]), Length::Fixed(count));
        let array = self.b.construct(ty, &elements);
        self.b.finish(mark, array)
    }

    pub(super) fn take_step(&mut self, whole: ExprId, step: Step) -> ExprId {
        match step {
            _ if self.b.is_error(whole) => whole,
            Step::Part(position) => self.b.part(whole, position),
            Step::Index(index) => self.b.index(whole, index),
            Step::Swizzle(swizzle) => self.b.swizzle(whole, swizzle),
            Step::Elements(elements) => {
                let mark = self.b.begin();
                let matrix = self.b.share(whole);
                let mut parts = Vec::new();
                for &element in elements.as_slice() {
                    let part = self.element(matrix, element);
                    parts.push(self.b.value(part));
                }
                let ty =
                    self.b.shape(parts[0]).map_or(TypeId::ERROR, |shape| TypeId::vector(shape.scalar, elements.len));
                let vector = self.b.construct(ty, &parts);
                self.b.finish(mark, vector)
            }
            Step::Bits(bits) => {
                let word = self.b.value(whole);
                self.extract_bits(word, bits)
            }
            Step::Spread(ty) => {
                let stored = Value::tree(self.spread(ty), whole, self.b.span);
                self.cast_flat(stored, ty)
            }
            Step::Floats => self.bit_cast(whole, Scalar::F32),
        }
    }

    fn element(&mut self, matrix: ExprId, element: u8) -> ExprId {
        let row = self.b.part(matrix, u32::from(element / 4));
        self.b.part(row, u32::from(element % 4))
    }

    /// Stores the shared value `new` in a part of the pinned place `whole`.
    pub(super) fn write_step(&mut self, whole: ExprId, step: Step, new: ExprId) {
        match step {
            Step::Elements(elements) => {
                for (position, &element) in elements.as_slice().iter().enumerate() {
                    let (place, part) = (self.element(whole, element), self.b.part(new, position as u32));
                    self.store(place, part);
                }
            }
            Step::Bits(bits) => {
                let word = self.b.value(whole);
                let word = self.insert_bits(word, new, bits);
                self.store(whole, word);
            }
            Step::Spread(ty) => {
                let stored = self.spread(ty);
                let scalars = self.cast_flat(Value::tree(ty, new, self.b.span), stored);
                self.store(whole, scalars);
            }
            Step::Floats => {
                let bits = self.bit_cast(new, Scalar::U32);
                self.store(whole, bits);
            }
            _ => {
                let place = self.take_step(whole, step);
                self.store(place, new);
            }
        }
    }

    /// Shifts serve for every width, where Vulkan's bit-field instructions take only 32 bits.
    pub(super) fn extract_bits(&mut self, word: ExprId, Bits { offset, width, scalar }: Bits) -> ExprId {
        let word = self.b.convert(word, scalar);
        let (above, unused) = (self.b.u32(scalar.bits() - offset - width), self.b.u32(scalar.bits() - width));
        let raised = self.b.componentwise(BinaryOp::ShiftLeft, word, above);
        self.b.componentwise(BinaryOp::ShiftRight, raised, unused)
    }

    pub(super) fn insert_bits(&mut self, word: ExprId, field: ExprId, Bits { offset, width, .. }: Bits) -> ExprId {
        let Some(shape) = self.b.shape(word) else { return word };
        let mask = u64::MAX >> (64 - width) << offset;
        let (inside, outside) = (self.b.scalar(shape.scalar, mask), self.b.scalar(shape.scalar, !mask));
        let (field, offset) = (self.b.convert(field, shape.scalar), self.b.u32(offset));
        let raised = self.b.componentwise(BinaryOp::ShiftLeft, field, offset);
        let kept = self.b.componentwise(BinaryOp::BitAnd, word, outside);
        let placed = self.b.componentwise(BinaryOp::BitAnd, raised, inside);
        self.b.componentwise(BinaryOp::BitOr, kept, placed)
    }
}
