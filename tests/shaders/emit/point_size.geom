#version 450
//@ variant unused:
//@ variant used: define=USED
//@[unused] lacks: OpCapability GeometryPointSize
//@[used] has: OpCapability GeometryPointSize
//@ lacks: OpCapability ClipDistance
//@ lacks: OpCapability GeometryStreams
layout(points) in;
layout(points, max_vertices = 1) out;
void main() {
    gl_Position = gl_in[0].gl_Position;
#ifdef USED
    gl_Position.w = gl_in[0].gl_PointSize;
#endif
    EmitVertex();
}
