//! The functions of ray tracing that are more than one instruction on their arguments.

use spirv::{Op, StorageClass};

use super::signature::Call;
use crate::check::glsl::Checker;
use crate::tree::ExprId;
use crate::types::TypeId;

pub(super) const PAYLOADS: [StorageClass; 2] = [StorageClass::RayPayloadKHR, StorageClass::IncomingRayPayloadKHR];
pub(super) const CALLABLES: [StorageClass; 2] = [StorageClass::CallableDataKHR, StorageClass::IncomingCallableDataKHR];

/// The positions of a triangle, which go to the last argument.
pub(super) fn triangle_positions(checker: &mut Checker, call: &mut Call) -> ExprId {
    let op = match call.arguments.len() {
        3 => Op::RayQueryGetIntersectionTriangleVertexPositionsKHR,
        _ => Op::HitObjectGetIntersectionTriangleVertexPositionsEXT,
    };
    let Some((&place, operands)) = call.arguments.split_last() else { return checker.b.error() };
    let positions = checker.b.effect(op, checker.b.ty(place), operands);
    checker.store_output(place, positions);
    checker.b.nothing()
}

/// The hit-object instructions take their payload before the hint, and the functions after it.
pub(super) fn reorder_and_execute(checker: &mut Checker, call: &mut Call) -> ExprId {
    let count = call.arguments.len();
    call.arguments[count - 3..].rotate_right(1);
    let op = match call.name {
        "hitObjectReorderExecuteEXT" => Op::HitObjectReorderExecuteShaderEXT,
        "hitObjectTraceReorderExecuteEXT" => Op::HitObjectTraceReorderExecuteEXT,
        _ => Op::HitObjectTraceMotionReorderExecuteEXT,
    };
    checker.b.effect(op, TypeId::VOID, call.arguments)
}

/// `traceNV` and `executeCallableNV`, whose specification does not demand a variable at the location.
///
/// If there is one it is the operand, so that later steps see its use. The emitter writes its location.
pub(super) fn call_shader_nv(checker: &mut Checker, call: &mut Call) -> ExprId {
    let (op, classes, word) = match call.name {
        "traceNV" => (Op::TraceNV, PAYLOADS, "rayPayloadNV"),
        _ => (Op::ExecuteCallableNV, CALLABLES, "callableDataNV"),
    };
    let Some(location) = call.arguments.last_mut() else { return checker.b.error() };
    let Some(number) = checker.value_in_range(*location, "a location", 0, u32::MAX) else { return checker.b.error() };
    if let Some(variable) = checker.variable_at(number, classes) {
        *location = variable;
    } else {
        let message = format!("no `{word}` is declared with `layout(location = {number})`");
        checker.session.reports.warning(checker.span_of(*location), message);
    }
    checker.b.effect(op, TypeId::VOID, call.arguments)
}
