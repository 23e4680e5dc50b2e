//! Functions of ray tracing, ray queries and hit objects.

use spirv::StorageClass;

use super::*;
use crate::check::glsl::builtin::ray;

const MAT4X3: Param = Param(Form::Exact(TypeId::matrix(F32, 4, 3)), In);
const TRIANGLE: Param = Param(Form::Triangle, Out);
const SCENE: Param = Param(Form::Handle(Handle::AccelerationStructure), In);
const QUERY: Param = Param(Form::Handle(Handle::RayQuery), Pointer);
const HIT: Param = Param(Form::Handle(Handle::HitObject), Pointer);
const COMMITTED: Param = BOOL.mode(Committed);
const PAYLOAD: Param = INT.mode(Located(ray::PAYLOADS));
const CALLABLE_DATA: Param = INT.mode(Located(ray::CALLABLES));
const ATTRIBUTES: Param = INT.mode(Located([StorageClass::HitObjectAttributeEXT; 2]));

const fn query(result: Param, parameters: &'static [Param], op: Op) -> Signature {
    plain(result, parameters, Effect(op)).needs(RayQuery)
}

const fn hit(result: Param, parameters: &'static [Param], action: Action) -> Signature {
    plain(result, parameters, action).needs(Reorder).stages(Stages::TRACING)
}

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    // Tracing
    ("traceRayEXT", plain(VOID, &[SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, PAYLOAD], Effect(Op::TraceRayKHR)).needs(RayTracing).stages(Stages::TRACING)),
    ("reportIntersectionEXT", plain(BOOL, &[FLOAT32, UINT], Effect(Op::ReportIntersectionKHR)).needs(RayTracing).stages(Stages::RINT)),
    ("executeCallableEXT", plain(VOID, &[UINT, CALLABLE_DATA], Effect(Op::ExecuteCallableKHR)).needs(RayTracing).stages(Stages::TRACING.with(Stages::RCALL))),
    ("traceRayMotionNV", plain(VOID, &[SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, FLOAT32, PAYLOAD], Effect(Op::TraceRayMotionNV)).needs(MotionBlur).stages(Stages::TRACING)),
    ("traceNV", plain(VOID, &[SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, INT], Special(ray::call_shader_nv)).needs(RayTracingNv).stages(Stages::TRACING)),
    ("reportIntersectionNV", plain(BOOL, &[FLOAT32, UINT], Effect(Op::ReportIntersectionKHR)).needs(RayTracingNv).stages(Stages::RINT)),
    ("executeCallableNV", plain(VOID, &[UINT, INT], Special(ray::call_shader_nv)).needs(RayTracingNv).stages(Stages::TRACING.with(Stages::RCALL))),
    ("ignoreIntersectionNV", plain(VOID, &[], Effect(Op::IgnoreIntersectionNV)).needs(RayTracingNv).stages(Stages::RAHIT)),
    ("terminateRayNV", plain(VOID, &[], Effect(Op::TerminateRayNV)).needs(RayTracingNv).stages(Stages::RAHIT)),
    // Queries
    ("rayQueryInitializeEXT", query(VOID, &[QUERY, SCENE, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32], Op::RayQueryInitializeKHR)),
    ("rayQueryProceedEXT", query(BOOL, &[QUERY], Op::RayQueryProceedKHR)),
    ("rayQueryTerminateEXT", query(VOID, &[QUERY], Op::RayQueryTerminateKHR)),
    ("rayQueryGenerateIntersectionEXT", query(VOID, &[QUERY, FLOAT32], Op::RayQueryGenerateIntersectionKHR)),
    ("rayQueryConfirmIntersectionEXT", query(VOID, &[QUERY], Op::RayQueryConfirmIntersectionKHR)),
    ("rayQueryGetRayTMinEXT", query(FLOAT32, &[QUERY], Op::RayQueryGetRayTMinKHR)),
    ("rayQueryGetRayFlagsEXT", query(UINT, &[QUERY], Op::RayQueryGetRayFlagsKHR)),
    ("rayQueryGetWorldRayOriginEXT", query(VEC3, &[QUERY], Op::RayQueryGetWorldRayOriginKHR)),
    ("rayQueryGetWorldRayDirectionEXT", query(VEC3, &[QUERY], Op::RayQueryGetWorldRayDirectionKHR)),
    ("rayQueryGetIntersectionCandidateAABBOpaqueEXT", query(BOOL, &[QUERY], Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR)),
    ("rayQueryGetIntersectionTypeEXT", query(UINT, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionTypeKHR)),
    ("rayQueryGetIntersectionTEXT", query(FLOAT32, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionTKHR)),
    ("rayQueryGetIntersectionInstanceCustomIndexEXT", query(INT, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionInstanceCustomIndexKHR)),
    ("rayQueryGetIntersectionInstanceIdEXT", query(INT, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionInstanceIdKHR)),
    ("rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT", query(UINT, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR)),
    ("rayQueryGetIntersectionGeometryIndexEXT", query(INT, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionGeometryIndexKHR)),
    ("rayQueryGetIntersectionPrimitiveIndexEXT", query(INT, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionPrimitiveIndexKHR)),
    ("rayQueryGetIntersectionBarycentricsEXT", query(VEC2, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionBarycentricsKHR)),
    ("rayQueryGetIntersectionFrontFaceEXT", query(BOOL, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionFrontFaceKHR)),
    ("rayQueryGetIntersectionObjectRayDirectionEXT", query(VEC3, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionObjectRayDirectionKHR)),
    ("rayQueryGetIntersectionObjectRayOriginEXT", query(VEC3, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionObjectRayOriginKHR)),
    ("rayQueryGetIntersectionObjectToWorldEXT", query(MAT4X3, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionObjectToWorldKHR)),
    ("rayQueryGetIntersectionWorldToObjectEXT", query(MAT4X3, &[QUERY, COMMITTED], Op::RayQueryGetIntersectionWorldToObjectKHR)),
    ("rayQueryGetIntersectionTriangleVertexPositionsEXT", plain(VOID, &[QUERY, COMMITTED, TRIANGLE], Special(ray::triangle_positions)).needs(PositionFetch)),
    // Hit objects
    ("hitObjectTraceRayEXT", hit(VOID, &[HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, PAYLOAD], Effect(Op::HitObjectTraceRayEXT))),
    ("hitObjectRecordFromQueryEXT", hit(VOID, &[HIT, QUERY, UINT, ATTRIBUTES], Effect(Op::HitObjectRecordFromQueryEXT))),
    ("hitObjectRecordFromQueryEXT", hit(VOID, &[HIT, QUERY, UINT, ATTRIBUTES, UINT], Effect(Op::HitObjectRecordFromQueryEXT))),
    ("hitObjectRecordMissEXT", hit(VOID, &[HIT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32], Effect(Op::HitObjectRecordMissEXT))),
    ("hitObjectRecordEmptyEXT", hit(VOID, &[HIT], Effect(Op::HitObjectRecordEmptyEXT))),
    ("hitObjectExecuteShaderEXT", hit(VOID, &[HIT, PAYLOAD], Effect(Op::HitObjectExecuteShaderEXT))),
    ("hitObjectIsEmptyEXT", hit(BOOL, &[HIT], Effect(Op::HitObjectIsEmptyEXT))),
    ("hitObjectIsMissEXT", hit(BOOL, &[HIT], Effect(Op::HitObjectIsMissEXT))),
    ("hitObjectIsHitEXT", hit(BOOL, &[HIT], Effect(Op::HitObjectIsHitEXT))),
    ("hitObjectGetRayTMinEXT", hit(FLOAT32, &[HIT], Effect(Op::HitObjectGetRayTMinEXT))),
    ("hitObjectGetRayTMaxEXT", hit(FLOAT32, &[HIT], Effect(Op::HitObjectGetRayTMaxEXT))),
    ("hitObjectGetRayFlagsEXT", hit(UINT, &[HIT], Effect(Op::HitObjectGetRayFlagsEXT))),
    ("hitObjectGetObjectRayOriginEXT", hit(VEC3, &[HIT], Effect(Op::HitObjectGetObjectRayOriginEXT))),
    ("hitObjectGetObjectRayDirectionEXT", hit(VEC3, &[HIT], Effect(Op::HitObjectGetObjectRayDirectionEXT))),
    ("hitObjectGetWorldRayOriginEXT", hit(VEC3, &[HIT], Effect(Op::HitObjectGetWorldRayOriginEXT))),
    ("hitObjectGetWorldRayDirectionEXT", hit(VEC3, &[HIT], Effect(Op::HitObjectGetWorldRayDirectionEXT))),
    ("hitObjectGetObjectToWorldEXT", hit(MAT4X3, &[HIT], Effect(Op::HitObjectGetObjectToWorldEXT))),
    ("hitObjectGetWorldToObjectEXT", hit(MAT4X3, &[HIT], Effect(Op::HitObjectGetWorldToObjectEXT))),
    ("hitObjectGetInstanceCustomIndexEXT", hit(INT, &[HIT], Effect(Op::HitObjectGetInstanceCustomIndexEXT))),
    ("hitObjectGetInstanceIdEXT", hit(INT, &[HIT], Effect(Op::HitObjectGetInstanceIdEXT))),
    ("hitObjectGetGeometryIndexEXT", hit(INT, &[HIT], Effect(Op::HitObjectGetGeometryIndexEXT))),
    ("hitObjectGetPrimitiveIndexEXT", hit(INT, &[HIT], Effect(Op::HitObjectGetPrimitiveIndexEXT))),
    ("hitObjectGetHitKindEXT", hit(UINT, &[HIT], Effect(Op::HitObjectGetHitKindEXT))),
    ("hitObjectGetShaderRecordBufferHandleEXT", hit(UVEC2, &[HIT], Effect(Op::HitObjectGetShaderRecordBufferHandleEXT))),
    ("hitObjectGetShaderBindingTableRecordIndexEXT", hit(UINT, &[HIT], Effect(Op::HitObjectGetShaderBindingTableRecordIndexEXT))),
    ("hitObjectGetCurrentTimeEXT", hit(FLOAT32, &[HIT], Effect(Op::HitObjectGetCurrentTimeEXT))),
    ("hitObjectGetAttributesEXT", hit(VOID, &[HIT, ATTRIBUTES], Effect(Op::HitObjectGetAttributesEXT))),
    ("hitObjectSetShaderBindingTableRecordIndexEXT", hit(VOID, &[HIT, UINT], Effect(Op::HitObjectSetShaderBindingTableRecordIndexEXT))),
    ("hitObjectGetIntersectionTriangleVertexPositionsEXT", hit(VOID, &[HIT, TRIANGLE], Special(ray::triangle_positions))),
    ("hitObjectReorderExecuteEXT", hit(VOID, &[HIT, PAYLOAD], Effect(Op::HitObjectReorderExecuteShaderEXT)).stages(Stages::RGEN)),
    ("hitObjectReorderExecuteEXT", hit(VOID, &[HIT, UINT, UINT, PAYLOAD], Special(ray::reorder_and_execute)).stages(Stages::RGEN)),
    ("hitObjectTraceReorderExecuteEXT", hit(VOID, &[HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, PAYLOAD], Effect(Op::HitObjectTraceReorderExecuteEXT)).stages(Stages::RGEN)),
    ("hitObjectTraceReorderExecuteEXT", hit(VOID, &[HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, UINT, UINT, PAYLOAD], Special(ray::reorder_and_execute)).stages(Stages::RGEN)),
    ("hitObjectTraceRayMotionEXT", hit(VOID, &[HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, FLOAT32, PAYLOAD], Effect(Op::HitObjectTraceRayMotionEXT)).needs(MotionBlur)),
    ("hitObjectRecordMissMotionEXT", hit(VOID, &[HIT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, FLOAT32], Effect(Op::HitObjectRecordMissMotionEXT)).needs(MotionBlur)),
    ("hitObjectTraceMotionReorderExecuteEXT", hit(VOID, &[HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, FLOAT32, PAYLOAD], Effect(Op::HitObjectTraceMotionReorderExecuteEXT)).needs(MotionBlur).stages(Stages::RGEN)),
    ("hitObjectTraceMotionReorderExecuteEXT", hit(VOID, &[HIT, SCENE, UINT, UINT, UINT, UINT, UINT, VEC3, FLOAT32, VEC3, FLOAT32, FLOAT32, UINT, UINT, PAYLOAD], Special(ray::reorder_and_execute)).needs(MotionBlur).stages(Stages::RGEN)),
    ("reorderThreadEXT", hit(VOID, &[UINT, UINT], Effect(Op::ReorderThreadWithHintEXT)).stages(Stages::RGEN)),
    ("reorderThreadEXT", hit(VOID, &[HIT], Effect(Op::ReorderThreadWithHitObjectEXT)).stages(Stages::RGEN)),
    ("reorderThreadEXT", hit(VOID, &[HIT, UINT, UINT], Effect(Op::ReorderThreadWithHitObjectEXT)).stages(Stages::RGEN)),
];
