//! The functions of whole vectors and matrices.

use spirv::{GlslStd450Op as Math, Op};

use super::Built;
use super::componentwise::Domain;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::Value;
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::{Base, Numeric, Rank};
use crate::tree::ExprId;
use crate::types::{Scalar, TypeId};

#[derive(Clone, Copy)]
pub(crate) enum Linear {
    /// `all` or `any`.
    Reduce(Op),
    /// From so many vectors to a vector.
    Direction(u8, Math),
    /// From so many vectors to a scalar.
    Measure(u8, Math),
    Cross,
    Refract,
    Dot,
    Dot2Add,
    Mul,
    Transpose,
    Determinant,
    Select,
    Lit,
    Dst,
}

impl Checker<'_> {
    pub(super) fn linear(&mut self, function: Linear, call: Call) -> Built {
        match (function, call.arguments) {
            (Linear::Reduce(op), &[value]) => self.reduce(op, value),
            (Linear::Direction(arity, op) | Linear::Measure(arity, op), arguments)
                if arguments.len() == arity.into() =>
            {
                let shape = self.vector_shape(arguments, Domain::Float)?;
                let ty = if let Linear::Measure(..) = function { Ty::scalar(shape.base) } else { shape.ty() };
                let operands = self.convert_all(arguments, shape.ty());
                self.math(op, ty, &operands)
            }
            (Linear::Cross, arguments @ [_, _]) => {
                let ty = Ty::vector(self.vector_shape(arguments, Domain::Float)?.base, 3);
                let operands = self.convert_all(arguments, ty);
                self.math(Math::Cross, ty, &operands)
            }
            (Linear::Refract, &[incident, normal, ratio]) => {
                let shape = self.vector_shape(&[incident, normal], Domain::Float)?;
                let mut operands = self.convert_all(&[incident, normal], shape.ty());
                operands.push(self.convert(ratio, Ty::scalar(shape.base)));
                self.math(Math::Refract, shape.ty(), &operands)
            }
            (Linear::Dot, &[a, b]) => self.dot(a, b),
            (Linear::Dot2Add, &[a, b, sum]) => {
                let [a, b] = [a, b].map(|half| self.cast(half, Ty::vector(Base::Float, 2)));
                let (product, sum) = (self.dot(a, b)?, self.cast(sum, Ty::FLOAT));
                Some(self.binary(BinaryOp::Add, product, sum))
            }
            (Linear::Mul, &[a, b]) => self.multiply(a, b),
            (Linear::Transpose, &[matrix]) => self.transpose(matrix),
            (Linear::Determinant, &[matrix]) => {
                let shape = Domain::Float.admit(matrix.ty.numeric().filter(|shape| shape.rows == shape.columns)?);
                let (ty, matrix) = (Ty::scalar(shape.base), self.convert(matrix, shape.ty()));
                if shape.is_grid() { self.math(Math::Determinant, ty, &[matrix]) } else { self.built(ty, matrix) }
            }
            (Linear::Select, &[condition, then, otherwise]) => {
                let ty = self.common_type(then, otherwise);
                Some(self.select(condition, then, otherwise, ty))
            }
            (Linear::Lit, [_, _, _]) => self.lit(call.arguments),
            (Linear::Dst, [_, _]) => self.distance_vector(call.arguments),
            _ => None,
        }
    }

    fn vector_shape(&self, arguments: &[Value], domain: Domain) -> Option<Numeric> {
        Some(domain.admit(self.meeting_shape(arguments).filter(|shape| !shape.is_grid())?))
    }

    fn math(&mut self, op: Math, ty: Ty, operands: &[ExprId]) -> Built {
        let lowered = self.lower(ty);
        let result = self.b.math(op, lowered, operands);
        self.built(ty, result)
    }

    pub(super) fn reduce(&mut self, op: Op, value: Value) -> Built {
        let shape = self.arithmetic(value.ty)?;
        let mut truths = self.convert(value, shape.of(Base::Bool));
        if shape.is_grid() {
            let (matrix, mut rows) = (self.b.share(truths), Vec::new());
            for position in 0..shape.rows {
                let row = self.b.part(matrix, position.into());
                rows.push(self.b.op(op, TypeId::BOOL, &[row]));
            }
            truths = self.b.construct(TypeId::vector(Scalar::Bool, shape.rows), &rows);
        }
        let result = if shape.count() == 1 { truths } else { self.b.op(op, TypeId::BOOL, &[truths]) };
        self.built(Ty::BOOL, result)
    }

    fn dot(&mut self, a: Value, b: Value) -> Built {
        let shape = self.vector_shape(&[a, b], Domain::Number)?;
        let (a, b) = (self.convert(a, shape.ty()), self.convert(b, shape.ty()));
        let product = self.dot_product(a, b);
        self.built(Ty::scalar(shape.base), product)
    }

    pub(super) fn dot_product(&mut self, a: ExprId, b: ExprId) -> ExprId {
        if let Some(shape) = self.b.shape(a).filter(|shape| shape.is_vector() && shape.scalar.is_float()) {
            return self.b.op(Op::Dot, TypeId::scalar(shape.scalar), &[a, b]);
        }
        let products = self.b.componentwise(BinaryOp::Multiply, a, b);
        self.sum_of(products)
    }

    pub(super) fn sum_of(&mut self, vector: ExprId) -> ExprId {
        let terms = self.scalars_of(vector).into_iter();
        terms.reduce(|sum, term| self.b.componentwise(BinaryOp::Add, sum, term)).unwrap_or(vector)
    }

    /// A vector is a row on the left and a column on the right. The longer of the sides that meet is cut down.
    fn multiply(&mut self, a: Value, b: Value) -> Built {
        let (left, right) = (self.arithmetic(a.ty)?, self.arithmetic(b.ty)?);
        if left.rank == Rank::Scalar || right.rank == Rank::Scalar {
            return Some(self.binary(BinaryOp::Multiply, a, b));
        } else if !left.is_matrix() && !right.is_matrix() {
            return self.dot(a, b);
        }
        let base = Domain::Number.admit(Numeric { base: left.base.common(right.base).concrete(), ..left }).base;
        let (height, columns) = if right.is_matrix() { (right.rows, right.columns) } else { (right.columns, 1) };
        let inner =
            if left.count() == 1 || right.count() == 1 { left.columns.max(height) } else { left.columns.min(height) };
        let left = Numeric { base, columns: inner, ..left };
        let right = if right.is_matrix() {
            Numeric { base, rows: inner, ..right }
        } else {
            Numeric { base, columns: inner, ..right }
        };
        let ty = match (left.is_matrix(), right.is_matrix()) {
            (true, true) => Ty::matrix(base, left.rows, columns),
            _ => Ty::vector(base, left.rows * columns),
        };
        let (a, b, lowered) = (self.convert(a, left.ty()), self.convert(b, right.ty()), self.lower(ty));
        // The tree holds the transposes, whose product is taken the other way round.
        let op = match (left.is_grid(), right.is_grid()) {
            _ if !base.is_float() => None,
            (true, true) => Some(Op::MatrixTimesMatrix),
            (false, true) => Some(Op::MatrixTimesVector),
            (true, false) => Some(Op::VectorTimesMatrix),
            (false, false) => None,
        };
        let product = match op {
            Some(op) => self.b.swapped(op, lowered, a, b),
            None => self.multiply_by_scalars(a, b, inner, ty.numeric()?),
        };
        self.built(ty, product)
    }

    fn multiply_by_scalars(&mut self, a: ExprId, b: ExprId, inner: u8, result: Numeric) -> ExprId {
        let (a, b, line) = (self.scalars_of(a), self.scalars_of(b), TypeId::vector(result.base.scalar(), inner));
        let (columns, mut products) = (b.len() / usize::from(inner), Vec::new());
        for row in a.chunks_exact(inner.into()) {
            for first in 0..columns {
                let column: Vec<ExprId> = b[first..].iter().step_by(columns).copied().collect();
                let (row, column) = (self.b.construct(line, row), self.b.construct(line, &column));
                products.push(self.dot_product(row, column));
            }
        }
        self.compose(result, &products)
    }

    pub(super) fn transpose(&mut self, matrix: Value) -> Built {
        let shape = matrix.ty.numeric().filter(|shape| shape.is_matrix())?;
        let (turned, matrix) = (Numeric { rows: shape.columns, columns: shape.rows, ..shape }, self.read(matrix));
        let result = if !shape.is_grid() {
            matrix
        } else if shape.base.is_float() {
            let ty = self.lower(turned.ty());
            self.b.op(Op::Transpose, ty, &[matrix])
        } else {
            let (scalars, columns) = (self.scalars_of(matrix), usize::from(shape.columns));
            let by_column: Vec<ExprId> =
                (0..columns).flat_map(|first| scalars.iter().skip(first).step_by(columns)).copied().collect();
            self.compose(turned, &by_column)
        };
        self.built(turned.ty(), result)
    }

    fn lit(&mut self, arguments: &[Value]) -> Built {
        let [light, half, shine] = [0, 1, 2].map(|at| self.operand(arguments[at], Ty::FLOAT));
        let (b, ty) = (&mut self.b, TypeId::F32);
        let (zero, one) = (b.zero(ty), b.number(ty, 1.0));
        let (diffuse, least) = (b.math(Math::FMax, ty, &[light, zero]), b.math(Math::FMin, ty, &[light, half]));
        let (is_dark, power) = (b.componentwise(BinaryOp::Less, least, zero), b.math(Math::Pow, ty, &[half, shine]));
        let specular = b.select(is_dark, zero, power);
        let result = b.construct(TypeId::vector(Scalar::F32, 4), &[one, diffuse, specular, one]);
        self.built(Ty::vector(Base::Float, 4), result)
    }

    fn distance_vector(&mut self, arguments: &[Value]) -> Built {
        let base = self.vector_shape(arguments, Domain::Number)?.base;
        let (ty, line) = (Ty::vector(base, 4), TypeId::vector(base.scalar(), 4));
        let [first, second] = [0, 1].map(|at| self.operand(arguments[at], ty));
        let [a, b, z, w] =
            [(first, 1), (second, 1), (first, 2), (second, 3)].map(|(vector, at)| self.b.part(vector, at));
        let (one, product) =
            (self.b.number(TypeId::scalar(base.scalar()), 1.0), self.b.componentwise(BinaryOp::Multiply, a, b));
        let result = self.b.construct(line, &[one, product, z, w]);
        self.built(ty, result)
    }
}
