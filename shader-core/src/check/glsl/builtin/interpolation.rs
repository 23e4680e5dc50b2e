//! `interpolateAt…`. The instructions take a whole scalar or vector of an input, so components are chosen afterwards.

use spirv::{GlslStd450Op, StorageClass};

use super::signature::Call;
use crate::check::glsl::Checker;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Scalar, Shape, Traits, Type};

pub(super) fn at_position(checker: &mut Checker, call: &mut Call) -> ExprId {
    let op = match call.name {
        "interpolateAtCentroid" => GlslStd450Op::InterpolateAtCentroid,
        "interpolateAtSample" => GlslStd450Op::InterpolateAtSample,
        _ => GlslStd450Op::InterpolateAtOffset,
    };
    let argument = call.arguments[0];
    let Some(whole) = interpolant(checker, argument) else { return checker.b.error() };
    if checker.b.traits_along(argument).has(Traits::EXPLICIT_INTERPOLATION) {
        return checker.fail(checker.span_of(argument), "only `interpolateAtVertexAMD` can read this input");
    } else if checker.b.shape(whole).is_some_and(|shape| shape.scalar == Scalar::F16) {
        checker.b.module.foreign.extensions.push(checker.session.names.intern("SPV_AMD_gpu_shader_half_float"));
    }
    call.arguments[0] = whole;
    let value = checker.b.math(op, checker.b.ty(whole), call.arguments);
    if whole == argument { value } else { same_components(checker, argument, value) }
}

pub(super) fn at_vertex(checker: &mut Checker, call: &mut Call) -> ExprId {
    const INTERPOLATE_AT_VERTEX: u32 = 1;
    let (argument, vertex) = (call.arguments[0], call.arguments[1]);
    let Some(whole) = interpolant(checker, argument) else { return checker.b.error() };
    if !checker.b.traits_along(argument).has(Traits::EXPLICIT_INTERPOLATION) {
        return checker.fail(checker.span_of(argument), "this input must be declared `__explicitInterpAMD`");
    } else if checker.value_in_range(vertex, "the vertex", 0, 2).is_none() {
        return checker.b.error();
    }
    let set = checker.session.names.intern("SPV_AMD_shader_explicit_vertex_parameter");
    let value = checker.b.foreign(set, INTERPOLATE_AT_VERTEX, checker.b.ty(whole), &[whole, vertex]);
    if whole == argument { value } else { same_components(checker, argument, value) }
}

/// The scalar or vector that `argument` is, or names components of.
fn interpolant(checker: &mut Checker, argument: ExprId) -> Option<ExprId> {
    let node = checker.b.body.exprs[argument];
    let is_vector = |base: &ExprId| checker.b.shape(*base).is_some_and(Shape::is_vector);
    let whole = checker.b.body.base_of(argument).filter(is_vector).filter(|_| !matches!(node.kind, ExprKind::Reuse(_)));
    let types = &checker.b.module.types;
    let is_plain_struct =
        |base: ExprId| matches!(types.get(checker.b.ty(base)), Type::Struct(id) if !types.structs[id].is_block);
    let problem = if checker.storage_of(argument) != Some(StorageClass::Input) {
        "this must be an input of the shader"
    } else if checker.is_es() && (whole.is_some() || checker.b.body.base_of(argument).is_some_and(is_plain_struct)) {
        "GLSL ES interpolates only whole inputs and elements of them"
    } else if checker.b.traits_along(argument).has(Traits::PER_VERTEX) {
        "a `pervertexEXT` input cannot be interpolated"
    } else {
        return Some(whole.unwrap_or(argument));
    };
    checker.error(node.span, problem);
    None
}

/// The components of `value` that `argument` names of its own vector.
fn same_components(checker: &mut Checker, argument: ExprId, value: ExprId) -> ExprId {
    match checker.b.body.exprs[argument].kind {
        ExprKind::Swizzle(_, swizzle) => checker.b.swizzle(value, swizzle),
        ExprKind::Part(_, position) => checker.b.part(value, position),
        ExprKind::Index(_, index) => checker.b.index(value, index),
        _ => value,
    }
}
