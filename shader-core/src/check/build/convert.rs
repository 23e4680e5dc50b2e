//! Conversions between numeric types, and composites made from parts.

use spirv::Op;

use super::Builder;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Scalar, Shape, TypeId};

impl Builder {
    /// A scalar, vector or matrix value with each component converted to `to`.
    pub(crate) fn convert(&mut self, value: ExprId, to: Scalar) -> ExprId {
        let Some(shape) = self.shape(value) else { return self.error() };
        let (from, ty) = (shape.scalar, shape.of(to));
        if from == to {
            return value;
        }
        if shape.is_matrix() {
            return self.map_columns([value], ty, |builder, [column]| builder.convert(column, to));
        }
        if (from.is_storage_float() || to.is_storage_float())
            && (from.is_bool() || to.is_bool() || from.bits() == to.bits())
        {
            let wide = self.convert(value, Scalar::F32);
            return self.convert(wide, to);
        }
        if from.is_bool() {
            let (one, zero) = (self.number(ty, 1.0), self.zero(ty));
            return self.op(Op::Select, ty, &[value, one, zero]);
        }
        if to.is_bool() {
            let zero = self.zero(shape.ty());
            return self.op(if from.is_float() { Op::FUnordNotEqual } else { Op::INotEqual }, ty, &[value, zero]);
        }
        match conversion(from, to) {
            Some(op) => self.op(op, ty, &[value]),
            None => self.convert_integer(value, shape, to),
        }
    }

    /// Signedness changes at the greater width, since a type that is only stored allows no `OpBitcast`.
    fn convert_integer(&mut self, value: ExprId, shape: Shape, to: Scalar) -> ExprId {
        let (from, ty) = (shape.scalar, shape.of(to));
        let specialized = self.as_constant(value).is_some_and(|constant| self.module.constants[constant].specialized);
        if from.bits() == to.bits() {
            if !specialized {
                return self.op(Op::Bitcast, ty, &[value]);
            }
            // `OpSpecConstantOp` has no bit cast, but adds integers of any signedness.
            let zero = self.zero(ty);
            return self.op(Op::IAdd, ty, &[value, zero]);
        }
        if from.is_signed() != to.is_signed() {
            let signed = if from.bits() < to.bits() { from.is_signed() } else { to.is_signed() };
            let between = self.convert(value, Scalar::integer(from.bits().max(to.bits()), signed));
            return self.convert(between, to);
        }
        if from.is_signed() || !specialized {
            return self.op(if from.is_signed() { Op::SConvert } else { Op::UConvert }, ty, &[value]);
        }
        // Nor has it `OpUConvert` before SPIR-V 1.4.
        let resized = self.op(Op::SConvert, ty, &[value]);
        let mask = self.number(ty, (u32::MAX >> (32 - from.bits().min(to.bits()))).into());
        self.op(Op::BitwiseAnd, ty, &[resized, mask])
    }

    /// The scalar, vector or matrix of type `ty` whose every component is `value`, unless `value` has that type.
    pub(crate) fn splat(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        let Some(shape) = ty.shape().filter(|_| self.ty(value) != ty) else { return value };
        let mark = self.begin();
        let (part, count) =
            if shape.is_matrix() { (self.splat(value, shape.column()), shape.columns) } else { (value, shape.rows) };
        let part = self.share(part);
        let whole = self.construct(ty, &[part; 4][..count as usize]);
        self.finish(mark, whole)
    }

    /// A composite from its parts. A vector's may be vectors, with as many components as it has in all.
    pub(crate) fn construct(&mut self, ty: TypeId, parts: &[ExprId]) -> ExprId {
        let Some(flags) = self.inherit(ty, parts) else { return self.error() };
        let is_vector = matches!(ty.shape(), Some(Shape { columns: 1, .. }));
        if is_vector && parts.len() == 1 {
            return parts[0];
        }
        if self.gather_constants(parts).is_none() {
            let parts = self.body.operands.push_list(parts);
            return self.push(ExprKind::Op(Op::CompositeConstruct, parts), ty, flags);
        }
        if is_vector && self.module.types.part_count(ty) != Some(parts.len() as u32) {
            let mut scalars = Vec::with_capacity(4);
            for &part in parts {
                self.flatten(part, &mut scalars);
            }
            self.gather_constants(&scalars);
        }
        let constant = self.module.constants.composite(ty, &self.constant_operands);
        self.push(ExprKind::Constant(constant), ty, flags)
    }

    /// Appends the components of a shared scalar, vector or matrix, column by column.
    pub(crate) fn flatten(&mut self, shared: ExprId, scalars: &mut Vec<ExprId>) {
        let Some(count) = self.module.types.part_count(self.ty(shared)) else { return scalars.push(shared) };
        let is_matrix = self.shape(shared).is_some_and(Shape::is_matrix);
        for position in 0..count {
            let part = self.part(shared, position);
            let part = if is_matrix { self.share(part) } else { part };
            self.flatten(part, scalars);
        }
    }

    /// The matrix of type `ty` whose columns `make` gives from those of `matrices`.
    pub(crate) fn map_columns<const N: usize>(
        &mut self,
        matrices: [ExprId; N],
        ty: TypeId,
        mut make: impl FnMut(&mut Self, [ExprId; N]) -> ExprId,
    ) -> ExprId {
        let mark = self.begin();
        let matrices = matrices.map(|matrix| self.share(matrix));
        let mut columns = Vec::with_capacity(4);
        for position in 0..self.module.types.part_count(ty).unwrap_or(0) {
            let operands = matrices.map(|matrix| self.part(matrix, position));
            columns.push(make(self, operands));
        }
        let matrix = self.construct(ty, &columns);
        self.finish(mark, matrix)
    }
}

/// The one instruction that converts between two numeric types, unless both are integers.
pub(crate) fn conversion(from: Scalar, to: Scalar) -> Option<Op> {
    Some(match (from.is_float(), to.is_float()) {
        (true, true) => Op::FConvert,
        (true, false) if to.is_signed() => Op::ConvertFToS,
        (true, false) => Op::ConvertFToU,
        (false, true) if from.is_signed() => Op::ConvertSToF,
        (false, true) => Op::ConvertUToF,
        (false, false) => return None,
    })
}
