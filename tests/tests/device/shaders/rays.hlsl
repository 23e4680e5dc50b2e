// Ray n starts at (n + 0.25, 0.5, 0) and runs along z. rays.rs describes what it meets.

struct Hit { float4 what; float4 where; };
struct Lent { float4 what; };
struct Shadow { float light; };
struct Entered { float2 place; };
struct Record { float bonus; };

RaytracingAccelerationStructure scene : register(t0);
RWStructuredBuffer<Hit> hits : register(u1);

RayDesc numbered(uint ray) {
    RayDesc description = { float3(ray + 0.25, 0.5, 0), 0.5, float3(0, 0, 1), 50.0 };
    return description;
}

[shader("raygeneration")]
void rgen() {
    uint ray = DispatchRaysIndex().x + DispatchRaysDimensions().x * DispatchRaysIndex().y;
    Hit hit = (Hit)0;
    TraceRay(scene, RAY_FLAG_NONE, 0x0f, 0, 0, 0, numbered(ray), hit);
    Lent lent = { hit.what };
    CallShader(0, lent);
    hit.what = lent.what;
    hits[ray] = hit;
}

#ifdef RCALL
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

[shader("callable")]
void rcall(inout Lent lent) { lent.what.x += record.bonus; }
#endif

[shader("miss")]
void rmiss(inout Hit hit) { hit.where = float4(WorldRayOrigin().x, WorldRayDirection().z, RayTMin(), RayTCurrent()); }

[shader("miss")]
void rmiss_shadow(inout Shadow shadow) { shadow.light = RayFlags() == 0xd; }

[shader("anyhit")]
void rahit(inout Hit hit, BuiltInTriangleIntersectionAttributes attributes) {
    if (InstanceID() == 13) IgnoreHit();
}

[shader("closesthit")]
void rchit_triangle(inout Hit hit, BuiltInTriangleIntersectionAttributes attributes) {
    // lavapipe forgets the hit once another ray has been traced.
    hit.what = float4(InstanceID(), InstanceIndex(), PrimitiveIndex(), RayTCurrent());
    hit.where.xyz = float3(attributes.barycentrics, mul(ObjectToWorld3x4(), float4(1, 0, 0, 1)).x);
    Shadow shadow = { 0.0 };
    RayDesc ray = { WorldRayOrigin(), 0.5, WorldRayDirection(), RayTCurrent() - 0.5 };
    uint flags = RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER | RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH;
    TraceRay(scene, flags, 0xff, 0, 0, 1, ray, shadow);
    hit.where.w = shadow.light;
}

void accept() { AcceptHitAndEndSearch(); }

[shader("anyhit")]
void rahit_first(inout Hit hit, BuiltInTriangleIntersectionAttributes attributes) {
    hit.what.y += 1;
    accept();
    hit.what.z = 99;
}

[shader("closesthit")]
void rchit_first(inout Hit hit, BuiltInTriangleIntersectionAttributes attributes) { hit.what.w = 7; }

[shader("intersection")]
void rint() {
    Entered entered = { ObjectRayOrigin().xy * ObjectRayDirection().z };
    ReportHit(ObjectToWorld4x3()[3].z + 0.5, 9, entered);
}

[shader("closesthit")]
void rchit_box(inout Hit hit, Entered entered) {
    hit.what = float4(InstanceID(), InstanceIndex(), PrimitiveIndex() + GeometryIndex(), RayTCurrent());
    hit.where = float4(entered.place, WorldToObject3x4()[0].w, HitKind());
}

void consider(inout RayQuery<RAY_FLAG_NONE> query) {
    if (query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE) {
        query.CommitProceduralPrimitiveHit(query.CandidateObjectToWorld3x4()[2].w + 0.5);
    } else if (query.CandidateInstanceID() != 13) {
        query.CommitNonOpaqueTriangleHit();
    }
}

[numthreads(6, 1, 1)]
void comp(uint ray : SV_GroupIndex) {
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0x0f, numbered(ray));
    while (query.Proceed()) consider(query);
    uint kind = query.CommittedStatus();
    hits[ray].what = 0;
    hits[ray].where = float4(0, 0, 0, kind);
    if (kind == COMMITTED_NOTHING) return;
    hits[ray].what = float4(query.CommittedInstanceID(), query.CommittedInstanceIndex(), query.CommittedPrimitiveIndex(), query.CommittedRayT());
    hits[ray].where.xy = kind == COMMITTED_TRIANGLE_HIT ? query.CommittedTriangleBarycentrics() : query.CommittedObjectRayOrigin().xy;
    hits[ray].where.z = query.CommittedWorldToObject4x3()[3].x;
}
