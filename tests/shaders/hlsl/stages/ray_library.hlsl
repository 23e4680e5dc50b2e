// With no stage given, every marked function is an entry point.
//@ options: target=vulkan1.2
//@ count 6: OpEntryPoint
struct Payload { float3 color; };
struct Sphere { float3 normal; };
RaytracingAccelerationStructure scene;
RWTexture2D<float4> image;
TriangleHitGroup only_for_direct3d = { "AnyHit", "Hit" };

//@ has: OpStore $payload * ... OpTraceRayKHR * $payload ... OpLoad * $payload
[shader("raygeneration")]
void Generate() {
    RayDesc ray = { float3(DispatchRaysIndex()), 0, float3(0, 0, 1), 100 };
    Payload payload = (Payload)0;
    TraceRay(scene, RAY_FLAG_CULL_BACK_FACING_TRIANGLES, 0xff, 0, 1, 0, ray, payload);
    image[DispatchRaysIndex().xy] = payload.color.rgbb;
}

//@ has: OpReportIntersectionKHR
[shader("intersection")]
void Intersect() {
    Sphere sphere = { ObjectRayDirection() };
    ReportHit(RayTMin(), 0, sphere);
}

//@ has: OpIgnoreIntersectionKHR && OpTerminateRayKHR
[shader("anyhit")]
void AnyHit(inout Payload payload, Sphere sphere) {
    payload.color = sphere.normal;
    if (HitKind() == 0) IgnoreHit();
    AcceptHitAndEndSearch();
}

//@ has: OpTranspose && OpExecuteCallableKHR
[shader("closesthit")]
void Hit(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.color = mul(ObjectToWorld3x4(), hit.barycentrics.xyxy);
    CallShader(InstanceID(), payload);
}

[shader("miss")]
void Miss(inout Payload payload) { payload.color = WorldRayDirection(); }

[shader("callable")]
void Shade(inout Payload payload) { payload.color *= 2; }
