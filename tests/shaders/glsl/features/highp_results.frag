#version 320 es
//@ lacks: $bits = OpBitReverse && OpDecorate $bits RelaxedPrecision
//@ lacks: $scaled = OpExtInst * Ldexp && OpDecorate $scaled RelaxedPrecision
//@ lacks: $shifted = OpShiftRightLogical && OpDecorate $shifted RelaxedPrecision
//@ has: $product = OpFMul && OpDecorate $product RelaxedPrecision
precision mediump float;
layout(location = 0) flat in mediump uint small;
layout(location = 1) in float scale;
layout(location = 0) out highp uvec4 bits;
layout(location = 1) out highp vec4 color;
void main() {
    uint carry;
    bits = uvec4(bitfieldReverse(small) >> 1, uaddCarry(small, small, carry) >> 1, usubBorrow(small, 1u, carry) >> 1, 0);
    color = vec4(ldexp(scale, int(small)), scale * scale, 0, 0);
}
