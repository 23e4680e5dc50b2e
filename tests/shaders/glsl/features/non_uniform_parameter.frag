#version 460
#extension GL_EXT_nonuniform_qualifier : require
//@ has: OpImageSampleImplicitLod %v4float $sampler && OpDecorate $sampler NonUniform
layout(binding = 0) uniform sampler2D pictures[];
layout(location = 0) flat in int i;
layout(location = 0) out vec4 color;
vec4 look(sampler2D picture) { return texture(nonuniformEXT(picture), vec2(0.5)); }
void main() { color = look(pictures[i]); }
