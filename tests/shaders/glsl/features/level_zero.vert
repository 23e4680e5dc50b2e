#version 450
//@ has: OpImageSampleExplicitLod * Lod %float_0
layout(binding = 0) uniform sampler2D heights;
void main() { gl_Position = texture(heights, vec2(0.5)); }
