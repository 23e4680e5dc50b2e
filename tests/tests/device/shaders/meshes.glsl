#version 460
#extension GL_EXT_mesh_shader : require
// Each of 2 tasks starts 4 meshes, each of which is a column. Column 5 is culled.

struct Payload { uint first_column; float weights[4]; };

#ifdef TASK
layout(local_size_x = 4) in;
taskPayloadSharedEXT Payload payload;

void main() {
    if (gl_LocalInvocationIndex == 0) payload.first_column = 4 * gl_WorkGroupID.x;
    payload.weights[gl_LocalInvocationIndex] = 1.5 * gl_GlobalInvocationID.x;
    barrier();
    EmitMeshTasksEXT(4, 1, 1);
}
#endif

#ifdef MESH
layout(local_size_x = 4) in;
layout(triangles, max_vertices = 4, max_primitives = 2) out;
taskPayloadSharedEXT Payload payload;
layout(location = 0) out float height[];
layout(location = 1) perprimitiveEXT out float weight[];

void main() {
    uint own = gl_LocalInvocationIndex, column = payload.first_column + gl_WorkGroupID.x;
    SetMeshOutputsEXT(4, 2);
    gl_MeshVerticesEXT[own].gl_Position = vec4((column + own % 2) / 4.0 - 1.0, 2.0 * (own / 2) - 1.0, 0, 1);
    height[own] = 8 * (own / 2);
    if (own < 2) {
        gl_PrimitiveTriangleIndicesEXT[own] = uvec3(0, 1, 2) + own;
        gl_MeshPrimitivesEXT[own].gl_PrimitiveID = int(column);
        gl_MeshPrimitivesEXT[own].gl_CullPrimitiveEXT = column == 5;
        weight[own] = payload.weights[gl_WorkGroupID.x];
    }
}
#endif

#ifdef FRAG
layout(location = 0) in float height;
layout(location = 1) perprimitiveEXT in float weight;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(gl_PrimitiveID, height, weight, 0);
}
#endif
