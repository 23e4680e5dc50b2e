//@ options: auto_bind
//@ has: %first Offset 4 && %first XfbBuffer 0 && %first XfbStride 40 && %record Offset 16
//@ has: %All 0 Offset 0 && %All 1 Offset 8 && %All 2 Offset 64 && %All 3 Offset 68 && %whole XfbStride 72
//@ has: %Some 1 Offset 16 && %some XfbBuffer 2 && %some XfbStride 32
//@ lacks: %Some 2 Offset
#version 450
struct Record { float a; double b; float c; };
layout(xfb_offset = 4) out vec3 first;
layout(xfb_offset = 16) out Record record;
layout(xfb_buffer = 1, xfb_offset = 0) out All { float x; dvec2 y; layout(xfb_offset = 64) float z; float w; } whole;
layout(xfb_buffer = 2, xfb_stride = 32) out;
layout(xfb_buffer = 2) out Some { float x; layout(xfb_offset = 16) float y; float z; } some;
void main() { first = vec3(0); record.a = whole.x = some.y = 1.0; }
