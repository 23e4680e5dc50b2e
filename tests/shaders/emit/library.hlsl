//@ options: target=vulkan1.2
//@ count 2: OpEntryPoint
//@ has: OpEntryPoint MissKHR * %sky
//@ lacks: OpEntryPoint MissKHR * %tint
//@ has: OpEntryPoint ClosestHitKHR * %tint
//@ lacks: OpEntryPoint ClosestHitKHR * %sky
struct Payload { float4 color; };
StructuredBuffer<float4> sky : register(t0);
StructuredBuffer<float4> tint : register(t1);
float4 tinted() { return tint[0]; }
[shader("miss")] void miss(inout Payload payload) { payload.color = sky[0]; }
[shader("closesthit")] void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) { payload.color = tinted(); }
