//! The methods of byte address buffers, which are arrays of words. In them, everything is aligned to its scalar.

use spirv::Op;

use super::atomic::Atomic;
use super::{Built, GLOBAL, Intrinsic};
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::{Form, Value};
use crate::syntax::hlsl::{Access, Base, Modifiers, Numeric};
use crate::syntax::{BinaryOp, UnaryOp};
use crate::tree::ExprId;
use crate::types::{Scalar, TypeId};

const WORD_PAIR: TypeId = TypeId::vector(Scalar::U32, 2);

/// A position in a buffer.
#[derive(Clone, Copy)]
struct Cursor {
    words: ExprId,
    /// The address that the call gives, and the index of its word.
    address: ExprId,
    first_word: ExprId,
    /// Bytes after that address.
    offset: u32,
    /// Those of the member that it is in, which say how a matrix lies.
    modifiers: Modifiers,
}

impl Cursor {
    fn after(self, bytes: u32) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

fn narrow_bits(size: u32) -> Scalar {
    if size == 1 { Scalar::U8 } else { Scalar::U16 }
}

impl Checker<'_> {
    pub(super) fn byte_method(&mut self, buffer: Value, access: Access, name: &str, call: Call) -> Built {
        let words = |suffix: &str| {
            ["", "2", "3", "4"].iter().position(|&known| known == suffix).map(|at| Ty::sized(Base::Uint, at as u8 + 1))
        };
        let given = self.type_argument(call);
        match (name.strip_prefix("Load").and_then(words), name.strip_prefix("Store").and_then(words), call.arguments) {
            _ if given == Some(Ty::ERROR) => Some(Value::error(call.span)),
            (Some(ty), _, &[address]) => {
                let (ty, cursor) = (given.unwrap_or(ty), self.cursor(buffer, address));
                self.packed_extent(ty)?;
                let value = self.load_bytes(cursor, ty);
                self.built(ty, value)
            }
            (Some(_), _, [_, _]) => self.refuse_status(call),
            (_, _, &[size]) if name == "GetDimensions" => {
                let (words, four) = (self.buffer_length(buffer), self.b.u32(4));
                let bytes = self.b.componentwise(BinaryOp::Multiply, words, four);
                self.write_out(size, Ty::UINT, bytes);
                self.done()
            }
            _ if access == Access::Read => None,
            (_, Some(ty), &[address, value]) => {
                let ty = given.unwrap_or(if name == "Store" { self.contents_of(value).concrete_type() } else { ty });
                self.packed_extent(ty)?;
                let (cursor, value) = (self.cursor(buffer, address), self.operand(value, ty));
                self.store_bytes(cursor, ty, value);
                self.done()
            }
            (_, _, &[address, ref rest @ ..]) => self.byte_atomic(buffer, address, rest, name, call),
            _ => None,
        }
    }

    fn byte_atomic(&mut self, buffer: Value, address: Value, rest: &[Value], name: &str, call: Call) -> Built {
        let wide = name.strip_suffix("64");
        let function = if name == "InterlockedExchangeFloat" { "InterlockedExchange" } else { wide.unwrap_or(name) };
        let &Intrinsic::Atomic(mut atomic) = GLOBAL.get_str(function)? else { return None };
        let target = match (wide, name.contains("Float")) {
            (Some(_), true) => return None,
            (Some(_), false) => {
                let (elements, address, three) =
                    (self.wide_elements(buffer), self.convert(address, Ty::UINT), self.b.u32(3));
                let index = self.b.componentwise(BinaryOp::ShiftRight, address, three);
                Value::tree(Ty::UINT64, self.b.index(elements, index), call.span).writable(true)
            }
            (None, of_floats) => {
                let cursor = self.cursor(buffer, address);
                let place = self.word(cursor);
                let word = Value::tree(Ty::UINT, place, call.span).writable(true);
                if of_floats { self.as_floats(place, Value { ty: Ty::FLOAT, ..word }) } else { word }
            }
        };
        // The value decides whether the word is compared as signed.
        if let (Atomic::Change(signed, unsigned), Some(value)) = (&mut atomic, rest.first())
            && (matches!(value.form, Form::Int(..0))
                || self
                    .arithmetic(value.ty)
                    .is_some_and(|shape| !shape.base.is_literal() && shape.base.scalar().is_signed()))
        {
            *unsigned = *signed;
        }
        self.interlocked(atomic, &[&[target], rest].concat())
    }

    fn cursor(&mut self, buffer: Value, address: Value) -> Cursor {
        let words = self.buffer_elements(buffer);
        let (words, address, two) = (self.b.share(words), self.operand(address, Ty::UINT), self.b.u32(2));
        let first_word = self.b.componentwise(BinaryOp::ShiftRight, address, two);
        Cursor { words, address, first_word: self.b.share(first_word), offset: 0, modifiers: Modifiers::NONE }
    }

    fn plus(&mut self, value: ExprId, more: u32) -> ExprId {
        if more == 0 {
            return value;
        }
        let more = self.b.u32(more);
        self.b.componentwise(BinaryOp::Add, value, more)
    }

    /// The place of the word at a cursor that is aligned to one.
    fn word(&mut self, cursor: Cursor) -> ExprId {
        let index = self.plus(cursor.first_word, cursor.offset / 4);
        self.b.index(cursor.words, index)
    }

    /// The place of the word that holds a number of one or two bytes, and the bits below it there.
    fn part_of_word(&mut self, cursor: Cursor, size: u32) -> (ExprId, ExprId) {
        let (address, b) = (self.plus(cursor.address, cursor.offset), &mut self.b);
        let (address, two, three, within) = (b.share(address), b.u32(2), b.u32(3), b.u32(4 - size));
        let (index, bytes) =
            (b.componentwise(BinaryOp::ShiftRight, address, two), b.componentwise(BinaryOp::BitAnd, address, within));
        let (place, shift) = (b.index(cursor.words, index), b.componentwise(BinaryOp::ShiftLeft, bytes, three));
        (b.share(place), b.share(shift))
    }

    /// Where each component lies, row by row.
    fn component_cursors(&self, cursor: Cursor, shape: Numeric) -> Vec<Cursor> {
        let is_in_order = !shape.is_grid() || self.is_row_major(cursor.modifiers);
        let slot = |at: u8| if is_in_order { at } else { at % shape.columns * shape.rows + at / shape.columns };
        (0..shape.count()).map(|at| cursor.after(u32::from(slot(at)) * shape.base.scalar().size())).collect()
    }

    /// Where each member or element lies, with its type.
    fn part_cursors(&mut self, cursor: Cursor, ty: Ty) -> Vec<(Cursor, Ty)> {
        let (mut end, mut parts) = (0u32, Vec::new());
        for position in 0..self.part_count(ty, self.b.span).unwrap_or(0) {
            let part = self.part_type(ty, position);
            let (size, align) = self.packed_extent(part).unwrap_or((0, 1));
            let modifiers = self.field_at(ty, position).map_or(cursor.modifiers, |field| field.modifiers);
            end = end.next_multiple_of(align) + size;
            parts.push((Cursor { modifiers, ..cursor.after(end - size) }, part));
        }
        parts
    }

    fn load_bytes(&mut self, cursor: Cursor, ty: Ty) -> ExprId {
        let lowered = self.lower(ty);
        if let Some(shape) = self.arithmetic(ty) {
            let cursors = self.component_cursors(cursor, shape).into_iter();
            let scalars: Vec<ExprId> = cursors.map(|at| self.load_scalar(at, shape.base.scalar())).collect();
            return self.compose(shape, &scalars);
        } else if let Some(shape) = self.inline_shape(ty) {
            let offsets = (0..shape.rows.into()).map(|at: u32| at * shape.scalar.size());
            let scalars: Vec<ExprId> = offsets.map(|at| self.load_scalar(cursor.after(at), shape.scalar)).collect();
            return self.b.construct(lowered, &scalars);
        } else if self.object(ty).is_some() {
            let address = self.load_scalar(cursor, Scalar::U64);
            return self.b.op(Op::ConvertUToPtr, lowered, &[address]);
        }
        let parts: Vec<ExprId> =
            self.part_cursors(cursor, ty).into_iter().map(|(at, part)| self.load_bytes(at, part)).collect();
        if parts.is_empty() { self.b.zero(lowered) } else { self.b.construct(lowered, &parts) }
    }

    fn load_scalar(&mut self, cursor: Cursor, scalar: Scalar) -> ExprId {
        let bits = match scalar.size() {
            size @ (1 | 2) => {
                let (place, shift) = self.part_of_word(cursor, size);
                let word = self.b.value(place);
                let lowered = self.b.componentwise(BinaryOp::ShiftRight, word, shift);
                self.b.convert(lowered, narrow_bits(size))
            }
            4 => {
                let place = self.word(cursor);
                self.b.value(place)
            }
            _ => {
                let words = [0, 4].map(|bytes| self.load_scalar(cursor.after(bytes), Scalar::U32));
                self.b.construct(WORD_PAIR, &words)
            }
        };
        self.with_bits_as(bits, scalar)
    }

    fn with_bits_as(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        match self.b.ty(value) {
            ty if ty == TypeId::scalar(scalar) || ty == TypeId::BOOL || scalar.is_bool() => {
                self.b.convert(value, scalar)
            }
            _ => self.b.op(Op::Bitcast, TypeId::scalar(scalar), &[value]),
        }
    }

    fn store_bytes(&mut self, cursor: Cursor, ty: Ty, value: ExprId) {
        if let Some(shape) = self.arithmetic(ty) {
            for (at, scalar) in self.component_cursors(cursor, shape).into_iter().zip(self.scalars_of(value)) {
                self.store_scalar(at, shape.base.scalar().size(), scalar);
            }
        } else if let Some(size) = self.inline_shape(ty).map(|shape| shape.scalar.size()) {
            for (at, scalar) in (0..).zip(self.scalars_of(value)) {
                self.store_scalar(cursor.after(at * size), size, scalar);
            }
        } else if self.object(ty).is_some() {
            let address = self.b.op(Op::ConvertPtrToU, TypeId::U64, &[value]);
            self.store_scalar(cursor, 8, address);
        } else {
            let whole = self.b.share(value);
            for (position, (at, ty)) in self.part_cursors(cursor, ty).into_iter().enumerate() {
                let part = self.b.part(whole, position as u32);
                self.store_bytes(at, ty, part);
            }
        }
    }

    fn store_scalar(&mut self, cursor: Cursor, size: u32, value: ExprId) {
        match size {
            // Another invocation may be writing the rest of the word.
            1 | 2 => {
                let ((place, shift), bits) =
                    (self.part_of_word(cursor, size), self.with_bits_as(value, narrow_bits(size)));
                let (bits, mask) = (self.b.convert(bits, Scalar::U32), self.b.u32((1 << (8 * size)) - 1));
                let [bits, mask] = [bits, mask].map(|low| self.b.componentwise(BinaryOp::ShiftLeft, low, shift));
                for (op, operand) in [(Op::AtomicAnd, self.b.unary(UnaryOp::Complement, mask)), (Op::AtomicOr, bits)] {
                    let change = self.atomic(op, place, &[operand]);
                    self.b.step(change);
                }
            }
            4 => {
                let (place, word) = (self.word(cursor), self.with_bits_as(value, Scalar::U32));
                self.store(place, word);
            }
            _ => {
                let pair = self.b.op(Op::Bitcast, WORD_PAIR, &[value]);
                for (bytes, word) in [0, 4].into_iter().zip(self.scalars_of(pair)) {
                    self.store_scalar(cursor.after(bytes), 4, word);
                }
            }
        }
    }
}
