//! The functions that look at bits: casts, counts, and packed halves and bytes.

use spirv::{GlslStd450Op as Math, Op};

use super::Built;
use crate::check::build::BitScan;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::{Form, Value};
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::{Base, Numeric};
use crate::tree::{ExprId, Swizzle};
use crate::types::{Scalar, TypeId};

#[derive(Clone, Copy)]
pub(crate) enum BitFunction {
    As(Base),
    AsDouble,
    Count,
    Highest,
    Lowest,
    Reverse,
    FromHalf,
    ToHalf,
    ColorToBytes,
    AddWide,
    Msad,
    DotPacked(Base),
    /// With the least of the 256 values that it clamps to.
    Pack(Option<i16>),
    Unpack(Base),
}

const UINT2: TypeId = TypeId::vector(Scalar::U32, 2);
const UINT4: TypeId = TypeId::vector(Scalar::U32, 4);
const FLOAT2: TypeId = TypeId::vector(Scalar::F32, 2);

impl Checker<'_> {
    pub(super) fn bits(&mut self, function: BitFunction, call: Call) -> Built {
        use BitFunction::*;
        match (function, call.arguments) {
            (As(Base::Uint), &[double, low, high]) => self.split_double(double, low, high),
            (As(base), &[value]) => self.reinterpret(value, base),
            (AsDouble, arguments @ [_, _]) => self.by_scalars(arguments, Base::Uint, Base::Double, |checker, words| {
                let pair = checker.b.construct(UINT2, words);
                checker.b.op(Op::Bitcast, TypeId::scalar(Scalar::F64), &[pair])
            }),
            (Count | Highest | Lowest | Reverse, &[value]) => self.bit_scan(function, value),
            (FromHalf, arguments @ [_]) => self.by_scalars(arguments, Base::Uint, Base::Float, |checker, word| {
                let pair = checker.b.math(Math::UnpackHalf2x16, FLOAT2, word);
                checker.b.part(pair, 0)
            }),
            (ToHalf, arguments @ [_]) => self.by_scalars(arguments, Base::Float, Base::Uint, |checker, value| {
                let zero = checker.b.zero(TypeId::F32);
                let pair = checker.b.construct(FLOAT2, &[value[0], zero]);
                checker.b.math(Math::PackHalf2x16, TypeId::U32, &[pair])
            }),
            (ColorToBytes, &[color]) => {
                let color = self.convert(color, Ty::vector(Base::Float, 4));
                let (color, scale) = (
                    self.b.swizzle(color, Swizzle { len: 4, components: [2, 1, 0, 3] }),
                    self.b.number(TypeId::F32, 255.002),
                );
                let scaled = self.b.componentwise(BinaryOp::Multiply, color, scale);
                let bytes = self.b.convert(scaled, Scalar::I32);
                self.built(Ty::vector(Base::Int, 4), bytes)
            }
            (AddWide, &[a, b]) => self.add_wide(a, b),
            (Msad, &[reference, source, sums]) => self.masked_differences(reference, source, sums),
            (DotPacked(base), &[a, b, sum]) => {
                let [a, b] = [a, b].map(|word| {
                    let word = self.convert(word, Ty::UINT);
                    self.unpack_bytes(word, base.scalar())
                });
                let (product, sum) = (self.dot_product(a, b), self.convert(sum, Ty::scalar(base)));
                let total = self.b.componentwise(BinaryOp::Add, product, sum);
                self.built(Ty::scalar(base), total)
            }
            (Pack(least), &[vector]) => self.pack_bytes(vector, least),
            (Unpack(base), &[word]) => {
                let (ty, word) =
                    (self.numeric_type(Ty::vector(base, 4).numeric()?, call.span), self.convert(word, Ty::UINT));
                let bytes = self.unpack_bytes(word, Scalar::integer(32, base.scalar().is_signed()));
                let bytes = self.b.convert(bytes, base.scalar());
                self.built(ty, bytes)
            }
            _ => None,
        }
    }

    /// The value whose components of type `to` are what `make` gives for those of the arguments, taken as `from`.
    fn by_scalars(
        &mut self,
        arguments: &[Value],
        from: Base,
        to: Base,
        make: fn(&mut Self, &[ExprId]) -> ExprId,
    ) -> Built {
        let shape = self.meeting_shape(arguments)?;
        let converted = self.convert_all(arguments, shape.of(from));
        let operands: Vec<Vec<ExprId>> = converted.into_iter().map(|operand| self.scalars_of(operand)).collect();
        let count = operands.iter().map(Vec::len).min()?;
        let results: Vec<ExprId> =
            (0..count).map(|at| make(self, &operands.iter().map(|all| all[at]).collect::<Vec<_>>())).collect();
        let result = self.compose(Numeric { base: to, ..shape }, &results);
        self.built(shape.of(to), result)
    }

    fn reinterpret(&mut self, value: Value, to: Base) -> Built {
        let shape = self.arithmetic(value.ty)?;
        let from = match (to.scalar().size(), shape.base.scalar()) {
            (2, _) if shape.base.is_literal() => [Base::Uint16, Base::Float16][usize::from(shape.base.is_float())],
            (4, _) if matches!(value.form, Form::Int(_)) => Base::Uint,
            (4, Scalar::Bool | Scalar::U16) => Base::Uint,
            (4, Scalar::I16) => Base::Int,
            (4, Scalar::F16) => Base::Float,
            (size, scalar) if size == scalar.size() => shape.base,
            _ => return None,
        };
        let to = Numeric { base: to, ..shape };
        let (ty, mut result) = (self.numeric_type(to, self.b.span), self.convert(value, shape.of(from)));
        if from.scalar() != to.base.scalar() {
            result = self.by_rows(ty, &[result], &mut |checker, row| checker.b.op(Op::Bitcast, to.line(), row));
        }
        self.built(ty, result)
    }

    fn split_double(&mut self, double: Value, low: Value, high: Value) -> Built {
        let shape = self.arithmetic(double.ty)?;
        let (double, mut halves) = (self.convert(double, shape.of(Base::Double)), [Vec::new(), Vec::new()]);
        for scalar in self.scalars_of(double) {
            let pair = self.b.op(Op::Bitcast, UINT2, &[scalar]);
            for (half, word) in halves.iter_mut().zip(self.scalars_of(pair)) {
                half.push(word);
            }
        }
        for (target, words) in [low, high].into_iter().zip(halves) {
            let value = self.compose(Numeric { base: Base::Uint, ..shape }, &words);
            self.write_out(target, shape.of(Base::Uint), value);
        }
        self.done()
    }

    fn bit_scan(&mut self, function: BitFunction, value: Value) -> Built {
        let mut shape = self.meeting_shape(&[value])?;
        if !shape.base.is_integer() {
            shape.base = Base::Uint;
        }
        let ty = if let BitFunction::Reverse = function { shape.ty() } else { shape.of(Base::Uint) };
        let value = self.convert(value, shape.ty());
        let result = self.by_rows(ty, &[value], &mut |checker, row| match function {
            BitFunction::Count => checker.b.scan_bits(BitScan::Count, row[0], Scalar::U32),
            BitFunction::Lowest => checker.b.scan_bits(BitScan::Lowest, row[0], Scalar::U32),
            BitFunction::Highest => checker.b.scan_bits(BitScan::Highest, row[0], Scalar::U32),
            _ => checker.b.reverse_bits(row[0]),
        });
        self.built(ty, result)
    }

    /// The four bytes of a word, lowest first, each widened to `scalar`.
    fn unpack_bytes(&mut self, word: ExprId, scalar: Scalar) -> ExprId {
        let (word, shifts) = (self.b.convert(word, scalar), [24, 16, 8, 0].map(|shift| self.b.u32(shift)));
        let all = self.b.construct(UINT4, &shifts);
        let raised = self.b.componentwise(BinaryOp::ShiftLeft, word, all);
        self.b.componentwise(BinaryOp::ShiftRight, raised, shifts[0])
    }

    fn pack_bytes(&mut self, vector: Value, least: Option<i16>) -> Built {
        let (mut vector, ty) = (self.convert(vector, Ty::vector(Base::Int, 4)), TypeId::vector(Scalar::I32, 4));
        if let Some(least) = least {
            let (least, most) = (self.b.number(ty, least.into()), self.b.number(ty, (least + 255).into()));
            vector = self.b.math(Math::SClamp, ty, &[vector, least, most]);
        }
        let (vector, mask) = (self.b.convert(vector, Scalar::U32), self.b.u32(0xff));
        let (bytes, shifts) =
            (self.b.componentwise(BinaryOp::BitAnd, vector, mask), [0, 8, 16, 24].map(|shift| self.b.u32(shift)));
        let shifts = self.b.construct(UINT4, &shifts);
        let placed = self.b.componentwise(BinaryOp::ShiftLeft, bytes, shifts);
        let word = self.sum_of(placed);
        self.built(Ty::UINT, word)
    }

    /// Adds 64-bit numbers that are each two words, the low one first.
    fn add_wide(&mut self, a: Value, b: Value) -> Built {
        let shape = self.meeting_shape(&[a, b]).filter(|shape| !shape.is_matrix() && shape.columns % 2 == 0)?;
        let shape = Numeric { base: Base::Uint, ..shape };
        let (a, b) = (self.operand(a, shape.ty()), self.convert(b, shape.ty()));
        let sums = self.b.componentwise(BinaryOp::Add, a, b);
        let mut words = self.scalars_of(sums);
        for high in (1..words.len()).step_by(2) {
            let low = self.b.part(a, high as u32 - 1);
            let wrapped = self.b.componentwise(BinaryOp::Less, words[high - 1], low);
            let carry = self.b.convert(wrapped, Scalar::U32);
            words[high] = self.b.componentwise(BinaryOp::Add, words[high], carry);
        }
        let result = self.compose(shape, &words);
        self.built(shape.ty(), result)
    }

    /// For each of four alignments in the source, how far its bytes lie from those of the reference that are not zero.
    fn masked_differences(&mut self, reference: Value, source: Value, sums: Value) -> Built {
        let (reference, source) = (self.convert(reference, Ty::UINT), self.convert(source, Ty::vector(Base::Uint, 2)));
        let (reference, mut bytes) = (self.unpack_bytes(reference, Scalar::U32), Vec::new());
        for word in self.scalars_of(source) {
            let unpacked = self.unpack_bytes(word, Scalar::U32);
            bytes.extend(self.scalars_of(unpacked));
        }
        let (ty, zero) = (Ty::vector(Base::Uint, 4), self.b.zero(UINT4));
        let mut sums = self.convert(sums, ty);
        for (byte, window) in self.scalars_of(reference).into_iter().zip(bytes.windows(4)) {
            let b = &mut self.b;
            let window = b.construct(UINT4, window);
            let difference = b.componentwise(BinaryOp::Subtract, window, byte);
            let (distance, counts) = (b.math(Math::SAbs, UINT4, &[difference]), b.convert(byte, Scalar::Bool));
            let counted = b.select(counts, distance, zero);
            sums = b.componentwise(BinaryOp::Add, sums, counted);
        }
        self.built(ty, sums)
    }
}
