#version 310 es
//@ has: OpDecorate %low RelaxedPrecision
//@ has: OpDecorate %local RelaxedPrecision
//@ has: OpMemberDecorate %Block 0 RelaxedPrecision
//@ has: $m = OpFMul * && OpDecorate $m RelaxedPrecision
//@ lacks: OpDecorate %high RelaxedPrecision
//@ lacks: OpMemberDecorate %Block 1 RelaxedPrecision
//@ lacks: $a = OpFAdd * && OpDecorate $a RelaxedPrecision
//@ lacks: $b = OpFOrdLessThan * && OpDecorate $b RelaxedPrecision
precision mediump float;
layout(binding = 0) uniform Block { float scale; highp float bias; };
layout(location = 0) in float low;
layout(location = 0) out highp float high;
void main() {
    float local = low * scale;
    if (local < low) high = local + bias;
}
