//! The functions that treat each component of a scalar, vector or matrix by itself.

use spirv::{GlslStd450Op as Math, Op};

use super::Built;
use crate::check::build::by_scalar;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::value::Value;
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::{Base, Numeric};
use crate::tree::ExprId;
use crate::types::{Scalar, Shape};

/// The components that a function works on. Others are converted.
#[derive(Clone, Copy)]
pub(crate) enum Domain {
    Bool,
    Number,
    Float,
    /// Floats of at most 32 bits.
    NarrowFloat,
}

impl Domain {
    pub(super) fn admit(self, shape: Numeric) -> Numeric {
        let base = match (self, shape.base) {
            (Self::Bool, _) => Base::Bool,
            (Self::Number, Base::Bool) => Base::Int,
            (Self::NarrowFloat, Base::Double) => Base::Float,
            (Self::Float | Self::NarrowFloat, base) if !base.is_float() => Base::Float,
            (_, base) => base,
        };
        Numeric { base, ..shape }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Each {
    /// For floats, signed integers and unsigned integers.
    Math([Math; 3]),
    Operator(BinaryOp),
    Test(Op),
    Derivative(Op),
    Abs,
    Sign,
    Saturate,
    Reciprocal,
    Log10,
    Ldexp,
    Mad,
    IsFinite,
    IsNormal,
}

/// The functions with two results.
#[derive(Clone, Copy)]
pub(crate) enum Split {
    SinCos,
    Modf,
    Frexp,
}

impl Checker<'_> {
    pub(super) fn componentwise(&mut self, arity: u8, domain: Domain, each: Each, call: Call) -> Built {
        let shape = domain.admit(self.meeting_shape(call.arguments).filter(|_| call.arguments.len() == arity.into())?);
        if matches!(each, Each::Derivative(_)) && !self.use_derivatives() {
            return self.lacks_derivatives(call);
        }
        let ty = match each {
            Each::Test(_) | Each::IsFinite | Each::IsNormal => shape.of(Base::Bool),
            Each::Sign => shape.of(Base::Int),
            _ => shape.ty(),
        };
        let (operands, line) = (self.convert_all(call.arguments, shape.ty()), shape.line().shape()?);
        let result = self.by_rows(ty, &operands, &mut |checker, rows| checker.each_of_line(each, line, rows));
        self.built(ty, result)
    }

    fn each_of_line(&mut self, each: Each, line: Shape, operands: &[ExprId]) -> ExprId {
        let (b, ty, x) = (&mut self.b, line.ty(), operands[0]);
        let is_unsigned = line.scalar.is_integer() && !line.scalar.is_signed();
        match each {
            Each::Math(ops) => b.math(by_scalar(line.scalar, ops), ty, operands),
            Each::Operator(op) => b.componentwise(op, x, operands[1]),
            Each::Test(op) => b.op(op, line.of(Scalar::Bool), operands),
            // Vulkan has them for 32 bits only.
            Each::Derivative(op) => {
                let wide = b.convert(x, Scalar::F32);
                let slope = b.effect(op, line.of(Scalar::F32), &[wide]);
                b.convert(slope, line.scalar)
            }
            Each::Abs if is_unsigned => x,
            Each::Abs => b.math(by_scalar(line.scalar, [Math::FAbs, Math::SAbs, Math::SAbs]), ty, operands),
            Each::Sign => {
                let sign = match is_unsigned {
                    true => b.convert(x, Scalar::Bool),
                    false => b.math(by_scalar(line.scalar, [Math::FSign, Math::SSign, Math::SSign]), ty, operands),
                };
                b.convert(sign, Scalar::I32)
            }
            // It gives zero for a NaN.
            Each::Saturate => {
                let (zero, one) = (b.zero(ty), b.number(ty, 1.0));
                b.math(Math::NClamp, ty, &[x, zero, one])
            }
            Each::Reciprocal => {
                let one = b.number(ty, 1.0);
                b.componentwise(BinaryOp::Divide, one, x)
            }
            Each::Log10 => {
                let (log, scale) = (b.math(Math::Log2, ty, operands), b.number(ty, std::f64::consts::LOG10_2));
                b.componentwise(BinaryOp::Multiply, log, scale)
            }
            Each::Ldexp => {
                let power = b.math(Math::Exp2, ty, &operands[1..]);
                b.componentwise(BinaryOp::Multiply, x, power)
            }
            Each::Mad if line.scalar.is_float() => b.math(Math::Fma, ty, operands),
            Each::Mad => {
                let product = b.componentwise(BinaryOp::Multiply, x, operands[1]);
                b.componentwise(BinaryOp::Add, product, operands[2])
            }
            Each::IsFinite => self.is_finite(x, line),
            Each::IsNormal => self.is_normal(x, line),
        }
    }

    fn is_finite(&mut self, value: ExprId, line: Shape) -> ExprId {
        let (mark, value, ty) = (self.b.begin(), self.b.share(value), line.of(Scalar::Bool));
        let (is_nan, is_infinite) = (self.b.op(Op::IsNan, ty, &[value]), self.b.op(Op::IsInf, ty, &[value]));
        let either = self.b.op(Op::LogicalOr, ty, &[is_nan, is_infinite]);
        let neither = self.b.op(Op::LogicalNot, ty, &[either]);
        self.b.finish(mark, neither)
    }

    /// By its exponent, since a comparison may take a subnormal number for zero.
    fn is_normal(&mut self, value: ExprId, line: Shape) -> ExprId {
        let (mark, unsigned) = (self.b.begin(), Scalar::integer(line.scalar.bits(), false));
        let mask = match line.scalar {
            Scalar::F16 => 0x7c00,
            Scalar::F32 => 0x7f80_0000,
            _ => 0x7ff << 52,
        };
        let (bits, mask) = (self.b.op(Op::Bitcast, line.of(unsigned), &[value]), self.b.scalar(unsigned, mask));
        let exponent = self.b.componentwise(BinaryOp::BitAnd, bits, mask);
        let exponent = self.b.share(exponent);
        let (above, below) =
            (self.b.convert(exponent, Scalar::Bool), self.b.componentwise(BinaryOp::NotEqual, exponent, mask));
        let both = self.b.componentwise(BinaryOp::And, above, below);
        self.b.finish(mark, both)
    }

    pub(super) fn split(&mut self, split: Split, call: Call) -> Built {
        let domain = if let Split::SinCos = split { Domain::NarrowFloat } else { Domain::Float };
        let shape = domain.admit(self.meeting_shape(call.arguments.get(..1)?)?);
        match (split, call.arguments) {
            (Split::SinCos, &[angle, sine, cosine]) => {
                let angle = self.operand(angle, shape.ty());
                for (op, target) in [(Math::Sin, sine), (Math::Cos, cosine)] {
                    let value =
                        self.by_rows(shape.ty(), &[angle], &mut |checker, row| checker.b.math(op, shape.line(), row));
                    self.write_out(target, shape.ty(), value);
                }
                self.done()
            }
            (Split::Modf, &[value, whole]) => self.split_in_two(Math::ModfStruct, shape, shape.base, value, whole),
            (Split::Frexp, &[value, exponent]) => {
                self.split_in_two(Math::FrexpStruct, shape, Base::Int, value, exponent)
            }
            _ => None,
        }
    }

    /// An instruction whose first result is returned, and whose second, of `second` components, goes to `target`.
    fn split_in_two(&mut self, op: Math, shape: Numeric, second: Base, value: Value, target: Value) -> Built {
        let (value, shapes) = (self.operand(value, shape.ty()), [shape, Numeric { base: second, ..shape }]);
        let pair = self.b.module.types.pair(shapes.map(Numeric::line));
        let mut lines = [Vec::new(), Vec::new()];
        for row in 0..if shape.is_grid() { shape.rows } else { 1 } {
            let line = if shape.is_grid() { self.b.part(value, row.into()) } else { value };
            let both = self.b.math(op, pair, &[line]);
            let both = self.b.share(both);
            for (position, rows) in lines.iter_mut().enumerate() {
                rows.push(self.b.part(both, position as u32));
            }
        }
        let [first, second] = [0, 1].map(|at| match lines[at][..] {
            [only] => only,
            _ => {
                let ty = self.lower(shapes[at].ty());
                self.b.construct(ty, &lines[at])
            }
        });
        self.write_out(target, shapes[1].ty(), second);
        self.built(shape.ty(), first)
    }
}
