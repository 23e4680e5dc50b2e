#version 320 es
//@ has: OpDecorate %color RelaxedPrecision
//@ has: OpDecorate %picture RelaxedPrecision
//@ has: $product = OpFMul && OpDecorate $product RelaxedPrecision
//@ lacks: $sum = OpFAdd && OpDecorate $sum RelaxedPrecision
//@ lacks: OpDecorate %inner RelaxedPrecision
//@ has: OpDecorate %outer RelaxedPrecision
precision mediump float;
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in highp vec4 exact;
layout(location = 0) out vec4 color;
void main() {
    {
        precision highp float;
        vec4 inner = exact;
        color = inner;
    }
    vec4 outer = color * texture(picture, exact.xy);
    color = outer + exact;
}
