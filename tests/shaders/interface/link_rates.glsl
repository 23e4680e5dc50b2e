//@ stage tesc:
//@ stage tese:
#version 450
#ifdef STAGE_TESC
layout(vertices = 3) out;
layout(location = 0) patch out float level;
void main() { level = 1.0; }
#else
layout(triangles) in;
layout(location = 0) in float level[]; //~ error: reads a value for each vertex at location 0
void main() { gl_Position = vec4(level[0]); }
#endif
