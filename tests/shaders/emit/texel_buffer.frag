#version 450
//@ variant old: target=vulkan1.2
//@ variant new: target=vulkan1.3
//@[old] has: OpTypeSampledImage
//@[new] lacks: OpTypeSampledImage
layout(binding = 0) uniform samplerBuffer combined;
layout(binding = 1) uniform textureBuffer separate;
layout(binding = 2) uniform sampler unneeded;
layout(location = 0) out vec4 color;
void main() { color = texelFetch(combined, 0) + texelFetch(samplerBuffer(separate, unneeded), textureSize(combined)); }
