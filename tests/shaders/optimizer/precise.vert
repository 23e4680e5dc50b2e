#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// Precise operations stay apart and keep their mark, through inlining and where they equal others that are not precise.
//@ count 2: OpFMul
//@ has: $x = OpFMul && OpDecorate $x NoContraction
//@ has: $x = OpFAdd && OpDecorate $x NoContraction
layout(location = 0) in vec3 v;
layout(location = 0) out float loose;
layout(location = 1) out float exact;
float exactly(float a, float b, float c) { precise float sum = a * b + c; return sum; }
void main() {
    loose = v.x * v.y;
    exact = exactly(v.x, v.y, v.z);
}
