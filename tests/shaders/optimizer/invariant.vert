#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// Another shader must get the same bits even where its operands are not constant, so the device computes these.
//@ has: Invariant
//@ has: Sin
//@ has: OpFMul
invariant gl_Position;
layout(location = 0) in vec4 v;
vec4 place(vec4 p, float angle, float scale) { return vec4(p.x * scale, sin(angle), p.zw); }
void main() { gl_Position = place(v, 0.5, 1.0); }
