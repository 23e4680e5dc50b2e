// The count is above the limit as written, in a branch that need never be taken.
//@ options: target=vulkan1.3 stage=mesh
//@ count 1: OpSetMeshOutputsEXT

struct Corner { float4 position : SV_Position; };

[numthreads(1, 1, 1)]
[outputtopology("triangle")]
void main(uint room : SV_GroupIndex, out vertices Corner corners[2], out indices uint3 triangles[1]) {
    if (room > 2) SetMeshOutputCounts(3, 1);
}
