//@ options: target=vulkan1.2
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> distances;

//@ has: OpRayQueryProceedKHR && OpRayQueryConfirmIntersectionKHR
void finish(RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query) {
    while (query.Proceed()) {
        if (query.CandidateTriangleBarycentrics().x > 0.5) query.CommitNonOpaqueTriangleHit();
    }
}

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, 100 };
    RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
    //@ has: OpRayQueryInitializeKHR * %uint_516 %uint_255
    query.TraceRayInline(scene, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH, 0xff, ray);
    finish(query);
    //@ has: OpRayQueryGetIntersectionTKHR * %uint_1
    if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT) distances[0] = query.CommittedRayT();
}
