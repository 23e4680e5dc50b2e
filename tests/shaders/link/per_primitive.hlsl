// A pixel shader cannot say that an input is per primitive, so it learns that from the mesh shader.
//@ options: target=vulkan1.3
//@ stage mesh: entry=MSMain
//@ stage frag: entry=PSMain
//@ count 1 frag: OpDecorate * PerPrimitiveEXT
//@ has frag: OpDecorate $weight Location 1 && OpDecorate $weight PerPrimitiveEXT

struct Corner { float4 position : SV_Position; float height : HEIGHT; };
struct Face { float weight : WEIGHT; };

[numthreads(1, 1, 1)]
[outputtopology("triangle")]
void MSMain(out vertices Corner corners[3], out indices uint3 triangles[1], out primitives Face faces[1]) {
    SetMeshOutputCounts(3, 1);
    for (int i = 0; i < 3; i++) corners[i] = (Corner)i;
    triangles[0] = uint3(0, 1, 2);
    faces[0].weight = 2;
}

float4 PSMain(Corner corner, Face face) : SV_Target {
    return corner.height * face.weight;
}
