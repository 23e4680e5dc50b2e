//! The ways from a value to a part of it, and how such a part is read and written.

use super::Checker;
use super::ty::Ty;
use super::value::{Form, Proxy, Value};
use crate::syntax::BinaryOp;
use crate::tree::{ExprId, Swizzle};
use crate::types::{Scalar, TypeId};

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
        let keeps_place = !matches!(step, Step::Elements(_) | Step::Bits(_) | Step::Spread(_));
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
            _ => Value { ty, form, span: self.b.span, is_writable: whole.is_writable, origin: None },
        }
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
