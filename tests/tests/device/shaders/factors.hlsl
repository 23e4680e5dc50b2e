// The first element holds the raw factors, and the rest get what each function makes of them.
RWStructuredBuffer<float4> results : register(u0);

struct Point { float4 position : POSITION; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

Point vert() { return (Point)0; }

#define PROCESS(Reduction, first) \
    results[first].w = 0; \
    ProcessTriTessFactors##Reduction(raw.xyz, 0.5, results[first].xyz, rounded.x, unrounded.x); \
    results[first + 1] = float4(rounded.xx, unrounded.xx); \
    ProcessQuadTessFactors##Reduction(raw, 0.5, results[first + 2], results[first + 3].xy, results[first + 3].zw); \
    Process2DQuadTessFactors##Reduction(raw, float2(0.5, 0.25), edges, rounded, unrounded); \
    results[first + 4] = float4(rounded, unrounded);

Factors patch() {
    float4 raw = results[0], edges;
    float2 rounded, unrounded;
    PROCESS(Avg, 1)
    PROCESS(Max, 6)
    PROCESS(Min, 11)
    ProcessIsolineTessFactors(raw.y, raw.z, results[16].x, results[16].y);
    ProcessIsolineTessFactors(raw.x, raw.w, results[16].z, results[16].w);
    return (Factors)1;
}

#define HULL(name, spacing) \
    [domain("tri"), partitioning(spacing), outputtopology("triangle_cw"), outputcontrolpoints(1), patchconstantfunc("patch")] \
    Point name(InputPatch<Point, 1> points) { return points[0]; }

HULL(tesc_integer, "integer")
HULL(tesc_even, "fractional_even")
HULL(tesc_odd, "fractional_odd")

[domain("tri")]
float4 tese(Factors factors, const OutputPatch<Point, 1> points) : SV_Position { return points[0].position; }

float4 frag() : SV_Target { return 0; }
