// Each of 2 tasks starts 4 meshes, each of which is a column. Column 5 is culled.

struct Payload { uint first_column; float weights[4]; };
struct Corner { float4 position : SV_Position; float height : HEIGHT; };
struct Face { uint id : SV_PrimitiveID; bool culled : SV_CullPrimitive; float weight : WEIGHT; };

groupshared Payload outgoing;

[numthreads(4, 1, 1)]
void task(uint own : SV_GroupIndex, uint3 group : SV_GroupID, uint3 global : SV_DispatchThreadID) {
    if (own == 0) outgoing.first_column = 4 * group.x;
    outgoing.weights[own] = 1.5 * global.x;
    DispatchMesh(4, 1, 1, outgoing);
}

[numthreads(4, 1, 1)]
[outputtopology("triangle")]
void mesh(uint own : SV_GroupIndex, uint3 group : SV_GroupID, in payload Payload incoming,
          out vertices Corner corners[4], out indices uint3 triangles[2], out primitives Face faces[2]) {
    uint column = incoming.first_column + group.x;
    SetMeshOutputCounts(4, 2);
    corners[own].position = float4((column + own % 2) / 4.0 - 1.0, 2.0 * (own / 2) - 1.0, 0, 1);
    corners[own].height = 8 * (own / 2);
    if (own < 2) {
        triangles[own] = uint3(0, 1, 2) + own;
        Face face = { column, column == 5, incoming.weights[group.x] };
        faces[own] = face;
    }
}

float4 frag(Corner corner, uint id : SV_PrimitiveID, nointerpolation float weight : WEIGHT) : SV_Target {
    return float4(id, corner.height, weight, 0);
}
