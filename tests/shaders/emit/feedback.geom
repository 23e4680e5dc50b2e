#version 450
//@ has: OpExecutionMode %main Xfb
//@ has: OpCapability TransformFeedback
//@ has: OpCapability GeometryStreams
//@ has: OpDecorate %first XfbBuffer 0
//@ has: OpDecorate %first XfbStride 32
//@ has: OpDecorate %first Offset 16
//@ has: OpDecorate %second XfbBuffer 1
//@ has: OpDecorate %second XfbStride 12
//@ has: OpDecorate %second Stream 1
//@ has: OpMemberDecorate %Second 1 Offset 8
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0, xfb_offset = 16) out vec4 first;
layout(location = 1, stream = 1, xfb_buffer = 1, xfb_offset = 0) out Second { vec2 a; float b; } second;
void main() {
    first = vec4(1);
    EmitStreamVertex(0);
    second.b = 1.0;
    EmitStreamVertex(1);
}
