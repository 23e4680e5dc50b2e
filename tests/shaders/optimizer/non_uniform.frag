#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
//@ options: target=vulkan1.2
//@ lacks: OpFunctionCall
//@ has: $image = OpLoad && OpImageSampleImplicitLod * $image && OpDecorate $image NonUniform
//@ has: $word = OpAccessChain * %buffers && OpDecorate $word NonUniform
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D textures[];
layout(binding = 1) buffer B { vec4 tint; } buffers[];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
vec4 look(sampler2D image) { return texture(image, vec2(0.5)); }
void main() { color = look(textures[nonuniformEXT(index) * 1]) * buffers[nonuniformEXT(index + 0)].tint; }
