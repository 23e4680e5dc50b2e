#version 460
//@ options: target=vulkan1.0
#extension GL_NV_ray_tracing : require
//@ has: OpCapability RayTracingNV
//@ lacks: OpCapability RayTracingKHR
// A payload is named by its location, and is there although no other instruction names it.
//@ has: OpTraceNV * %uint_7 $ && OpDecorate %unread Location 7
//@ has: OpExecuteCallableNV %uint_2 %uint_4 && OpDecorate %argument Location 4
layout(binding = 0) uniform accelerationStructureNV scene;
layout(location = 7) rayPayloadNV float unread;
layout(location = 0) rayPayloadInNV vec3 result;
layout(location = 4) callableDataNV vec3 argument;
hitAttributeNV vec2 weights;
layout(shaderRecordNV) buffer Record { uint miss; };
void main() {
    uint flags = gl_IncomingRayFlagsNV | gl_RayFlagsCullOpaqueNV;
    vec3 origin = gl_WorldRayOriginNV + gl_HitTNV * gl_WorldRayDirectionNV;
    traceNV(scene, flags, 255, gl_InstanceID, gl_HitKindNV, miss, origin, gl_RayTminNV, gl_ObjectToWorldNV[0], 9, 7);
    argument = vec3(weights, gl_LaunchIDNV.x + gl_InstanceCustomIndexNV);
    executeCallableNV(2, 4);
    result = argument;
    executeCallableNV(2, 5); //~ warning: no `callableDataNV` is declared with `layout(location = 5)`
}
