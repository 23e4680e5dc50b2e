//@ options: auto_bind
#version 450
layout(xfb_buffer = 0, xfb_offset = 0) out vec4 a;
layout(xfb_buffer = 0, xfb_offset = 12) out float b; //~ error: `a` and `b` overlap in transform feedback buffer 0
layout(xfb_buffer = 1, xfb_offset = 4) out double c; //~ error: expected a multiple of 8
layout(xfb_buffer = 2, xfb_offset = 8, xfb_stride = 16) out vec3 d; //~ error: ends at byte 20, past the stride
layout(xfb_buffer = 3, xfb_offset = 0, xfb_stride = 18) out float e; //~ error: expected a multiple of 4
void main() {}
