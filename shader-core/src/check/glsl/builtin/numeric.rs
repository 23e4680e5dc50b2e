//! The numeric functions that are more than one instruction on their arguments.

use spirv::{GlslStd450Op, Op};

use super::signature::Call;
use crate::check::build::by_scalar;
use crate::check::glsl::Checker;
use crate::symbol::Symbol;
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::{Scalar, Shape, Type, TypeId};

pub(super) fn dot(checker: &mut Checker, call: &mut Call) -> ExprId {
    let is_scalar = checker.b.ty(call.arguments[0]) == call.result;
    checker.b.op(if is_scalar { Op::FMul } else { Op::Dot }, call.result, call.arguments)
}

/// `mix` with `bool`s.
pub(super) fn select(checker: &mut Checker, call: &mut Call) -> ExprId {
    checker.b.select(call.arguments[2], call.arguments[1], call.arguments[0])
}

/// `min3`, `mid3` and `max3`. Made of `min` and `max`, they are folded and run on any device.
pub(super) fn one_of_three(checker: &mut Checker, call: &mut Call) -> ExprId {
    use GlslStd450Op::*;
    let (ty, scalar) = (call.result, call.result.shape().map_or(Scalar::F32, |shape| shape.scalar));
    let (min, max) = (by_scalar(scalar, [FMin, SMin, UMin]), by_scalar(scalar, [FMax, SMax, UMax]));
    let [a, b, c] = [0, 1, 2].map(|position| checker.b.share(call.arguments[position]));
    if call.name != "mid3" {
        let op = if call.name == "min3" { min } else { max };
        let of_two = checker.b.math(op, ty, &[a, b]);
        return checker.b.math(op, ty, &[of_two, c]);
    }
    let [low, high] = [min, max].map(|op| checker.b.math(op, ty, &[a, b]));
    let capped = checker.b.math(min, ty, &[high, c]);
    checker.b.math(max, ty, &[low, capped])
}

pub(super) fn outer_product(checker: &mut Checker, call: &mut Call) -> ExprId {
    if let &[column, row] = &call.arguments[..]
        && let (Some(a), Some(b)) = (checker.b.shape(column), checker.b.shape(row))
        && a.is_vector()
        && b.is_vector()
        && let Some(scalar) = [Scalar::F16, Scalar::F32, Scalar::F64].into_iter().find(|&scalar| {
            checker.scalar_cost(a.scalar, scalar).is_some() && checker.scalar_cost(b.scalar, scalar).is_some()
        })
        && checker.take_arguments(call, 0, &[a.of(scalar), b.of(scalar)])
    {
        return checker.b.op(Op::OuterProduct, TypeId::matrix(scalar, b.rows, a.rows), call.arguments);
    }
    checker.report_arguments(call, "it takes two vectors of floats")
}

/// `saturatedConvertEXT`, of vectors or cooperative matrices.
pub(super) fn convert_saturated(checker: &mut Checker, call: &mut Call) -> ExprId {
    const EXPECTED: &str = "it takes a variable of 8-bit floats, and numbers of the same shape";
    let &[result, value] = &call.arguments[..] else { return checker.report_arguments(call, EXPECTED) };
    let (ty, given) = (checker.b.ty(result), checker.b.ty(value));
    let (from, to) = match (given.shape(), ty.shape(), checker.cooperative(given), checker.cooperative(ty)) {
        (Some(from), Some(to), ..) if from.of(to.scalar) == ty => (from.scalar, to.scalar),
        (.., Some(from), Some(to)) if from.1 == to.1 => (from.0, to.0),
        _ => return checker.report_arguments(call, EXPECTED),
    };
    if from.is_bool() || !to.is_float8() {
        return checker.report_arguments(call, EXPECTED);
    } else if !checker.check_writable(result) {
        return checker.b.error();
    }
    let mut value = checker.read(value);
    if from.is_float8() || from.is_integer() {
        value = match checker.cooperative(given) {
            Some((_, parameters)) => {
                let wide = checker.b.module.types.intern(Type::CooperativeMatrix(Scalar::F32, parameters));
                checker.construct_cooperative(wide, value).unwrap_or(value)
            }
            None => checker.b.convert(value, Scalar::F32),
        };
    }
    // By its number, the instruction is neither folded nor merged with a plain conversion.
    let converted = checker.b.foreign(Symbol::EMPTY, Op::FConvert as u32, ty, &[value]);
    checker.b.body.exprs[converted].flags.insert(ExprFlags::SATURATED);
    checker.store_output(result, converted);
    checker.b.nothing()
}

/// Gives the first part of `pair`, and stores the second in `place`.
fn split(checker: &mut Checker, pair: ExprId, place: ExprId) -> ExprId {
    let pair = checker.b.share(pair);
    let second = checker.b.part(pair, 1);
    checker.store_output(place, second);
    checker.b.part(pair, 0)
}

pub(super) fn modf(checker: &mut Checker, call: &mut Call) -> ExprId {
    let ty = checker.b.module.types.pair([call.result; 2]);
    let pair = checker.b.math(GlslStd450Op::ModfStruct, ty, &call.arguments[..1]);
    split(checker, pair, call.arguments[1])
}

pub(super) fn frexp(checker: &mut Checker, call: &mut Call) -> ExprId {
    let exponent = call.result.shape().map_or(TypeId::ERROR, |shape| shape.of(Scalar::I32));
    let ty = checker.b.module.types.pair([call.result, exponent]);
    let pair = checker.b.math(GlslStd450Op::FrexpStruct, ty, &call.arguments[..1]);
    split(checker, pair, call.arguments[1])
}

/// A sum with its carry, or a product in two halves.
pub(super) fn extended(checker: &mut Checker, call: &mut Call, op: Op) -> ExprId {
    let ty = checker.b.module.types.pair([checker.b.ty(call.arguments[0]); 2]);
    let pair = checker.b.op(op, ty, &call.arguments[..2]);
    let low = split(checker, pair, call.arguments[2]);
    let Some(&place) = call.arguments.get(3) else { return low };
    checker.store_output(place, low);
    checker.b.nothing()
}

/// The integer dot products, packed or not, and with a saturating sum or not.
pub(super) fn integer_dot(checker: &mut Checker, call: &mut Call) -> ExprId {
    let (is_packed, accumulates) = (call.name.contains("Packed"), call.name.contains("AccSat"));
    let fits = |shape: &Shape| {
        shape.scalar.is_integer()
            && if is_packed { shape.is_scalar() && shape.scalar.bits() == 32 } else { shape.is_vector() }
    };
    let shape_at = |position: usize| checker.b.shape(*call.arguments.get(position)?).filter(fits);
    let (Some(a), Some(b)) = (shape_at(0), shape_at(1)) else {
        return checker
            .report_arguments(call, "it takes two integer vectors of one size and width, or two packed ones");
    };
    let signs = (a.scalar.is_signed(), b.scalar.is_signed());
    let result = TypeId::scalar(Scalar::integer(a.scalar.bits().max(32), signs != (false, false)));
    let types = [a.ty(), a.of(Scalar::integer(a.scalar.bits(), signs.1)), result];
    let types = &types[..2 + usize::from(accumulates)];
    if !checker.take_arguments(call, 0, types) {
        return checker.report_expected(call, &types[1..]);
    }
    checker.fix_order(call.arguments);
    let ops = match signs {
        (true, true) => [Op::SDot, Op::SDotAccSat],
        (false, false) => [Op::UDot, Op::UDotAccSat],
        _ => [Op::SUDot, Op::SUDotAccSat],
    };
    if signs == (false, true) {
        call.arguments.swap(0, 1);
    }
    if is_packed {
        call.arguments.push(checker.b.literal(spirv::PackedVectorFormat::PackedVectorFormat4x8Bit as u32));
    }
    checker.b.op(ops[usize::from(accumulates)], result, call.arguments)
}

/// SPIR-V has derivatives of 32-bit floats only.
pub(super) fn derivative(checker: &mut Checker, call: &mut Call, op: Op) -> ExprId {
    if !checker.has_derivatives() {
        let message = format!("`{}` needs derivatives, which this shader does not have", call.name);
        checker.error(call.span, message).help("declare `layout(derivative_group_quadsKHR) in;`");
    }
    let scalar = call.result.shape().map_or(Scalar::F32, |shape| shape.scalar);
    let wide = checker.b.convert(call.arguments[0], Scalar::F32);
    let derivative = checker.b.op(op, checker.b.ty(wide), &[wide]);
    checker.b.convert(derivative, scalar)
}

/// The first 64 bits of a subgroup mask.
pub(super) fn narrow_mask(checker: &mut Checker, mask: ExprId) -> ExprId {
    let low = checker.b.components(mask, 0, 2);
    checker.b.op(Op::Bitcast, TypeId::U64, &[low])
}

pub(super) fn arb_ballot(checker: &mut Checker, call: &mut Call) -> ExprId {
    let mask = checker.b.effect(Op::SubgroupBallotKHR, TypeId::vector(Scalar::U32, 4), call.arguments);
    narrow_mask(checker, mask)
}

pub(super) fn debug_printf(checker: &mut Checker, call: &mut Call) -> ExprId {
    let is_format = |&argument: &ExprId| matches!(checker.b.body.exprs[argument].kind, ExprKind::String(_));
    if !call.arguments.first().is_some_and(is_format) {
        return checker.report_arguments(call, "it takes a string, and then the values to show");
    }
    for argument in call.arguments.iter_mut() {
        *argument = checker.read(*argument);
        if checker.b.ty(*argument) == TypeId::VOID {
            return checker.fail(checker.span_of(*argument), "expected a value, found `void`");
        }
    }
    let set = checker.session.names.intern("NonSemantic.DebugPrintf");
    checker.b.foreign(set, 1, TypeId::VOID, call.arguments)
}
