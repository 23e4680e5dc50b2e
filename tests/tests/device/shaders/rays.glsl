#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
// Ray n starts at (n + 0.25, 0.5, 0) and runs along z. rays.rs describes what it meets.

struct Hit { vec4 what; vec4 where; };

#if defined RGEN || defined RCHIT_TRIANGLE || defined COMP
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer Hits { Hit hits[]; };
#endif

#ifdef RGEN
layout(location = 0) rayPayloadEXT Hit hit;
layout(location = 1) callableDataEXT vec4 lent;

void main() {
    uint ray = gl_LaunchIDEXT.x + gl_LaunchSizeEXT.x * gl_LaunchIDEXT.y;
    hit = Hit(vec4(0), vec4(0));
    traceRayEXT(scene, gl_RayFlagsNoneEXT, 0x0f, 0, 0, 0, vec3(ray + 0.25, 0.5, 0), 0.5, vec3(0, 0, 1), 50.0, 0);
    lent = hit.what;
    executeCallableEXT(0, 1);
    hits[ray] = Hit(lent, hit.where);
}
#endif

#ifdef RCALL
layout(location = 1) callableDataInEXT vec4 lent;
layout(shaderRecordEXT) buffer Record { float bonus; };

void main() { lent.x += bonus; }
#endif

#if defined RMISS || defined RAHIT || defined RCHIT_TRIANGLE || defined RCHIT_BOX
layout(location = 0) rayPayloadInEXT Hit hit;
#endif

#ifdef RMISS
void main() { hit.where = vec4(gl_WorldRayOriginEXT.x, gl_WorldRayDirectionEXT.z, gl_RayTminEXT, gl_RayTmaxEXT); }
#endif

#ifdef RMISS_SHADOW
layout(location = 2) rayPayloadInEXT float light;

void main() { light = 1.0; }
#endif

#ifdef RAHIT
void main() {
    if (gl_InstanceCustomIndexEXT == 13) ignoreIntersectionEXT;
}
#endif

#ifdef RCHIT_TRIANGLE
layout(location = 2) rayPayloadEXT float light;
hitAttributeEXT vec2 barycentrics;

void main() {
    // lavapipe forgets the hit once another ray has been traced.
    hit.what = vec4(gl_InstanceCustomIndexEXT, gl_InstanceID, gl_PrimitiveID, gl_HitTEXT);
    hit.where.xyz = vec3(barycentrics, (gl_ObjectToWorldEXT * vec4(1, 0, 0, 1)).x);
    light = 0.0;
    uint flags = gl_RayFlagsOpaqueEXT | gl_RayFlagsSkipClosestHitShaderEXT | gl_RayFlagsTerminateOnFirstHitEXT;
    traceRayEXT(scene, flags, 0xff, 0, 0, 1, gl_WorldRayOriginEXT, 0.5, gl_WorldRayDirectionEXT, gl_HitTEXT - 0.5, 2);
    hit.where.w = light;
}
#endif

#if defined RINT || defined RCHIT_BOX
hitAttributeEXT vec2 entered;
#endif

#ifdef RINT
void main() {
    entered = gl_ObjectRayOriginEXT.xy;
    reportIntersectionEXT(gl_ObjectToWorld3x4EXT[2].w + 0.5, 9);
}
#endif

#ifdef RCHIT_BOX
void main() {
    hit.what = vec4(gl_InstanceCustomIndexEXT, gl_InstanceID, gl_PrimitiveID, gl_HitTEXT);
    hit.where = vec4(entered, gl_WorldToObjectEXT[3].x, gl_HitKindEXT);
}
#endif

#ifdef COMP
layout(local_size_x = 6) in;

void consider(rayQueryEXT query) {
    if (rayQueryGetIntersectionTypeEXT(query, false) == gl_RayQueryCandidateIntersectionAABBEXT) {
        rayQueryGenerateIntersectionEXT(query, rayQueryGetIntersectionObjectToWorldEXT(query, false)[3].z + 0.5);
    } else if (rayQueryGetIntersectionInstanceCustomIndexEXT(query, false) != 13) {
        rayQueryConfirmIntersectionEXT(query);
    }
}

void main() {
    uint ray = gl_LocalInvocationIndex;
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsNoneEXT, 0x0f, vec3(ray + 0.25, 0.5, 0), 0.5, vec3(0, 0, 1), 50.0);
    while (rayQueryProceedEXT(query)) consider(query);
    uint kind = rayQueryGetIntersectionTypeEXT(query, true);
    hits[ray] = Hit(vec4(0), vec4(0, 0, 0, kind));
    if (kind == gl_RayQueryCommittedIntersectionNoneEXT) return;
    hits[ray].what = vec4(
        rayQueryGetIntersectionInstanceCustomIndexEXT(query, true), rayQueryGetIntersectionInstanceIdEXT(query, true),
        rayQueryGetIntersectionPrimitiveIndexEXT(query, true), rayQueryGetIntersectionTEXT(query, true));
    hits[ray].where.xy = kind == gl_RayQueryCommittedIntersectionTriangleEXT
        ? rayQueryGetIntersectionBarycentricsEXT(query, true)
        : rayQueryGetIntersectionObjectRayOriginEXT(query, true).xy;
    hits[ray].where.z = rayQueryGetIntersectionWorldToObjectEXT(query, true)[3].x;
}
#endif
