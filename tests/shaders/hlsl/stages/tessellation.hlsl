//@ stage tesc: entry=Hull
//@ stage tese: entry=Domain
struct Point { float4 position : SV_Position; float2 uv : UV; };
struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float3 center : CENTER; };

Patch Constants(InputPatch<Point, 4> before, const OutputPatch<Point, 3> after, uint id : SV_PrimitiveID) {
    _Static_assert(before.Length == 4 && after.Length == 3, "the number of control points");
    Patch patch = { 1, 2, 3, id, before[3].position.xyz + after[2].position.xyz };
    return patch;
}

//@ has tesc: OutputVertices 3 && SpacingFractionalOdd && VertexOrderCw && Triangles
//@ has tesc: OpFunctionCall * ... OpControlBarrier ... OpIEqual ... OpFunctionCall * %Constants
//@ has tesc: OpDecorate %center Patch && OpDecorate %center Location 0 && BuiltIn TessLevelInner
[domain("tri"), partitioning("fractional_odd"), outputtopology("triangle_cw"), outputcontrolpoints(3)]
[patchconstantfunc("Constants")]
Point Hull(InputPatch<Point, 4> points, uint id : SV_OutputControlPointID) { return points[id]; }

//@ has tese: OpDecorate %center Location 0 && OpDecorate %uv Location 1 && BuiltIn TessCoord
[domain("tri")]
float4 Domain(const OutputPatch<Point, 3> points, Patch patch, float3 at : SV_DomainLocation) : SV_Position {
    return points[0].position * at.x + patch.center.xyzz * points[1].uv.x * patch.inside;
}
