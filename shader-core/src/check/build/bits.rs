//! Counting, finding and reversing the bits of integers of any width, which Vulkan can do for 32 bits only.
//!
//! Each needs an open sequence.

use spirv::{GlslStd450Op as Math, Op};

use super::Builder;
use crate::syntax::BinaryOp;
use crate::tree::ExprId;
use crate::types::{Scalar, Shape};

/// What to find out about each component. A position is -1 where there is no such bit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BitScan {
    Count,
    Lowest,
    /// Of a negative number, the highest zero.
    Highest,
}

impl Builder {
    /// `result` is a 32-bit integer.
    pub(crate) fn scan_bits(&mut self, scan: BitScan, mut value: ExprId, result: Scalar) -> ExprId {
        let Some(shape) = self.shape(value) else { return self.error() };
        if scan == BitScan::Highest && shape.scalar.is_signed() {
            if shape.scalar != Scalar::I64 {
                let word = self.convert(value, Scalar::I32);
                let position = self.math(Math::FindSMsb, shape.of(Scalar::I32), &[word]);
                return self.convert(position, result);
            }
            let shared = self.share(value);
            let sign = self.shift(BinaryOp::ShiftRight, shared, 63);
            value = self.componentwise(BinaryOp::BitXor, shared, sign);
        }
        let (ty, (low, high)) = (shape.of(result), self.words(value, shape));
        let mut scan_word = |word| match scan {
            BitScan::Count => self.op(Op::BitCount, ty, &[word]),
            BitScan::Lowest => self.math(Math::FindILsb, ty, &[word]),
            BitScan::Highest => self.math(Math::FindUMsb, ty, &[word]),
        };
        let low = scan_word(low);
        let Some(high) = high.map(scan_word) else { return low };
        if scan == BitScan::Count {
            return self.componentwise(BinaryOp::Add, low, high);
        }
        // -1 stays so when 32 is or-ed in, and loses both an unsigned minimum and a signed maximum.
        let width = self.number(ty, 32.0);
        let high = self.componentwise(BinaryOp::BitOr, high, width);
        self.math(if scan == BitScan::Lowest { Math::UMin } else { Math::SMax }, ty, &[low, high])
    }

    pub(crate) fn reverse_bits(&mut self, value: ExprId) -> ExprId {
        let Some(shape) = self.shape(value) else { return self.error() };
        let (ty, (low, high)) = (shape.of(Scalar::U32), self.words(value, shape));
        let mut reversed = self.op(Op::BitReverse, ty, &[low]);
        if let Some(high) = high {
            let high = self.op(Op::BitReverse, ty, &[high]);
            let [low, high] = [reversed, high].map(|word| self.convert(word, Scalar::U64));
            let raised = self.shift(BinaryOp::ShiftLeft, low, 32);
            reversed = self.componentwise(BinaryOp::BitOr, raised, high);
        } else if shape.scalar.bits() < 32 {
            reversed = self.shift(BinaryOp::ShiftRight, reversed, 32 - shape.scalar.bits());
        }
        self.convert(reversed, shape.scalar)
    }

    pub(crate) fn shift(&mut self, op: BinaryOp, value: ExprId, distance: u32) -> ExprId {
        let distance = self.u32(distance);
        self.componentwise(op, value, distance)
    }

    /// The low word of `value`, padded with zeros, and its high word if it has one.
    fn words(&mut self, value: ExprId, shape: Shape) -> (ExprId, Option<ExprId>) {
        let value = self.convert(value, Scalar::integer(shape.scalar.bits(), false));
        if shape.scalar.bits() < 64 {
            return (self.convert(value, Scalar::U32), None);
        }
        let value = self.share(value);
        let high = self.shift(BinaryOp::ShiftRight, value, 32);
        (self.convert(value, Scalar::U32), Some(self.convert(high, Scalar::U32)))
    }
}
