#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// Under `size`, a function stays one only if copies of it would be larger.
//@[performance] lacks: OpFunctionCall
//@[size] count 3: OpFunctionCall * %large
//@[size] count 3: OpFunctionCall
layout(binding = 0) buffer B { vec4 values[]; };
vec4 small(vec4 x) { return x * x; }
vec4 large(vec4 x) { return sin(x) * cos(x) + exp(x) * log(x) - sqrt(x) * tan(x); }
vec4 once(vec4 x) { return sinh(x) * cosh(x) + exp2(x) * log2(x) - floor(x) * tanh(x); }
void main() {
    values[0] = small(values[1]) + small(values[2]) + small(values[3]);
    values[4] = large(values[5]) + large(values[6]) + large(once(values[7]));
}
