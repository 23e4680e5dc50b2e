//@ options: target=vulkan1.3
//@ stage task: entry=Amplify
//@ stage mesh: entry=Mesh
struct Payload { float scales[4]; };
struct Vertex { float4 position : SV_Position; float2 uv : UV; float2 sides : SV_ClipDistance; };
struct Primitive { bool is_culled : SV_CullPrimitive; uint material : MATERIAL; };
groupshared Payload payload;

//@ has task: %payload = OpVariable * TaskPayloadWorkgroupEXT && OpControlBarrier ... OpEmitMeshTasksEXT * %payload
[numthreads(4, 1, 1)]
void Amplify(uint id : SV_GroupThreadID) {
    payload.scales[id] = id;
    DispatchMesh(4, 1, 1, payload);
}

void place(out Vertex vertex, float scale) { vertex = (Vertex)scale; }

//@ has mesh: OutputVertices 3 && OutputPrimitivesEXT 1 && OutputTrianglesEXT && OpSetMeshOutputsEXT
//@ has mesh: OpDecorate %material PerPrimitiveEXT && BuiltIn CullPrimitiveEXT && BuiltIn PrimitiveTriangleIndicesEXT
[outputtopology("triangle"), numthreads(3, 1, 1)]
void Mesh(uint id : SV_GroupIndex, uint group : SV_GroupID, in payload Payload given, out vertices Vertex vertices[3],
          out indices uint3 triangles[1], out primitives Primitive primitives[1]) {
    SetMeshOutputCounts(3, 1);
    place(vertices[id], given.scales[group]);
    vertices[id].uv.y = 1;
    vertices[id].sides.y = 2;
    vertices[id].sides[group] = 3;
    triangles[0] = uint3(0, 1, 2);
    primitives[0].is_culled = group == 0;
    primitives[0].material = group;
}
