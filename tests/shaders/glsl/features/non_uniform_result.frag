#version 460
#extension GL_EXT_nonuniform_qualifier : require
//@ has: OpImageSampleImplicitLod %v4float $sampler && OpDecorate $sampler NonUniform
layout(binding = 0) uniform sampler2D pictures[];
layout(location = 0) flat in int i;
layout(location = 0) out vec4 color;
nonuniformEXT int chosen() { return i + 1; }
void main() { color = texture(pictures[chosen()], vec2(0.5)); }
