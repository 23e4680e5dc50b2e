#version 450
//@ has: $m = OpFMul * && OpDecorate $m NoContraction
//@ has: $a = OpFAdd * && OpDecorate $a NoContraction
//@ count 2: NoContraction
//@ has: OpDecorate %exact Invariant
layout(location = 0) in vec3 v;
layout(location = 0) invariant precise out float exact;
layout(location = 1) out float loose;
void main() {
    exact = v.x * v.y + v.z;
    loose = v.x / v.y - v.z;
}
