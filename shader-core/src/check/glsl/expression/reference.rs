//! Buffer references: following them, converting them and doing arithmetic on them.

use spirv::Op;

use crate::check::glsl::Checker;
use crate::check::glsl::facts::Holds;
use crate::dialect::Feature;
use crate::layout::Layouts;
use crate::source::Span;
use crate::syntax::BinaryOp;
use crate::tree::{ExprId, ExprKind, Module};
use crate::types::{Layout, Scalar, StructId, Traits, Type, TypeId};

const UVEC2: TypeId = TypeId::vector(Scalar::U32, 2);

impl Checker<'_> {
    pub(super) fn dereference(&mut self, reference: ExprId) -> ExprId {
        let reference = self.read(reference);
        self.b.deref(reference)
    }

    /// No decoration makes the accesses through one variable coherent. Only the Vulkan memory model can say that.
    #[inline]
    pub(crate) fn note_reference_variable(&mut self, holds: Holds, traits: Traits) {
        self.b.module.vulkan_memory_model |= traits.has(Traits::ANY_COHERENT) && holds.has(Holds::REFERENCE);
    }

    fn referent(&self, ty: TypeId) -> Option<StructId> {
        if let Type::Reference(block) = self.b.module.types.get(ty) { Some(block) } else { None }
    }

    /// The address that `reference` was just made from. Going back to it keeps a constant one constant.
    fn given_address(&self, reference: ExprId) -> Option<ExprId> {
        match self.b.body.exprs[reference].kind {
            ExprKind::Op(Op::ConvertUToPtr, address) => Some(self.b.body.operands[address][0]),
            _ => None,
        }
    }

    /// The constructor of `ty` from `value`, if either is a reference and the other fits it.
    pub(super) fn convert_reference(&mut self, value: ExprId, ty: TypeId, span: Span) -> Option<ExprId> {
        let value = self.given_address(value).filter(|_| ty != UVEC2).unwrap_or(value);
        let from = self.b.ty(value);
        let op = match (self.referent(from), self.referent(ty)) {
            _ if from == ty => return Some(value),
            (Some(_), Some(_)) => Op::Bitcast,
            (Some(_), None) if ty == TypeId::U64 => Op::ConvertPtrToU,
            (None, Some(_)) if from != UVEC2 => {
                self.conversion_cost(from, TypeId::U64)?;
                let address = self.coerce(value, TypeId::U64);
                return Some(self.b.effect(Op::ConvertUToPtr, ty, &[address]));
            }
            (Some(_), None) | (None, Some(_)) if ty == UVEC2 || from == UVEC2 => {
                self.require(Feature::BufferReferenceUvec2, span, "converting between a reference and a `uvec2`");
                Op::Bitcast
            }
            _ => return None,
        };
        Some(self.b.effect(op, ty, &[value]))
    }

    pub(super) fn reference_index(&mut self, reference: ExprId, index: ExprId, span: Span) -> ExprId {
        let reference = self.read(reference);
        self.binary(BinaryOp::Add, reference, index, span)
    }

    /// A reference plus or minus an integer, or the distance between two references, in blocks.
    pub(super) fn reference_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Option<ExprId> {
        let (first, second) = (self.b.ty(left), self.b.ty(right));
        let is_count = |ty: TypeId| ty.shape().is_some_and(|shape| shape.is_scalar() && shape.scalar.is_integer());
        let (block, ty) = match (op, self.referent(first), self.referent(second)) {
            (BinaryOp::Add | BinaryOp::Subtract, Some(block), None) if is_count(second) => (block, first),
            (BinaryOp::Add, None, Some(block)) if is_count(first) => (block, second),
            (BinaryOp::Subtract, Some(block), Some(_)) if first == second => (block, first),
            _ => return None,
        };
        self.require(Feature::BufferReferenceArithmetic, span, "arithmetic on a reference");
        let stride = self.stride_of(block, span);
        let [left, right] = [left, right].map(|operand| {
            if self.b.ty(operand) == ty {
                let given = self.given_address(operand);
                return given.unwrap_or_else(|| self.b.effect(Op::ConvertPtrToU, TypeId::U64, &[operand]));
            }
            let (count, stride) = (self.b.convert(operand, Scalar::U64), self.b.scalar(Scalar::U64, stride));
            self.b.componentwise(BinaryOp::Multiply, count, stride)
        });
        let address = self.b.componentwise(op, left, right);
        if first != second {
            return Some(self.b.effect(Op::ConvertUToPtr, ty, &[address]));
        }
        let (bytes, stride) = (self.b.convert(address, Scalar::I64), self.b.scalar(Scalar::I64, stride));
        Some(self.b.componentwise(BinaryOp::Divide, bytes, stride))
    }

    /// The distance between two blocks of this type that follow one another.
    fn stride_of(&mut self, block: StructId, span: Span) -> u64 {
        let declared = &self.b.module.types.structs[block];
        let (layout, align) = (declared.layout.unwrap_or(Layout::Std430), declared.reference_align.unwrap_or(16));
        if declared.members.last().is_none_or(|last| self.is_open_array(last.ty)) {
            self.error(span, "arithmetic needs a reference to a block of known size");
            return 1;
        }
        let Module { types, constants, .. } = &mut self.b.module;
        let ty = types.intern(Type::Struct(block));
        // The interface step lays the block out again, and reports what is wrong with it.
        let checkpoint = self.session.reports.checkpoint();
        let placed = Layouts::default().place(self.session, types, constants, ty, layout, span);
        self.session.reports.rewind(checkpoint);
        placed.data_end.next_multiple_of(align.into())
    }
}
