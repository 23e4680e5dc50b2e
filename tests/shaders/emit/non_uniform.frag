#version 450
//@ has: $p = OpAccessChain * %textures * && $t = OpLoad * $p && $s = OpSampledImage * $t * && OpDecorate $s NonUniform
//@ has: $p = OpAccessChain * %combined * && $c = OpLoad * $p && $i = OpImage * $c && OpDecorate $i NonUniform
//@ has: $p = OpAccessChain * %buffers * && OpDecorate $p NonUniform && OpLoad %v4float $p
//@ has: $p = OpAccessChain * %uniforms * && OpDecorate $p NonUniform
//@ has: $p = OpImageTexelPointer * && OpDecorate $p NonUniform
//@ has: $s = OpLoad * %passed && OpDecorate $s NonUniform
//@ lacks: $p = OpAccessChain * %plain * && OpDecorate $p NonUniform
//@ lacks: $v = OpFAdd * && OpDecorate $v NonUniform
//@ has: OpCapability RuntimeDescriptorArray
//@ has: OpCapability SampledImageArrayNonUniformIndexing
//@ has: OpCapability StorageBufferArrayNonUniformIndexing
//@ has: OpCapability UniformBufferArrayNonUniformIndexing
//@ has: OpCapability StorageImageArrayNonUniformIndexing
//@ has: OpExtension "SPV_EXT_descriptor_indexing"
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D textures[];
layout(binding = 1) uniform sampler filtering;
layout(binding = 2) uniform sampler2D combined[];
layout(binding = 3) buffer Buffers { vec4 v; } buffers[];
layout(binding = 4) uniform Uniforms { vec4 v; } uniforms[4];
layout(binding = 5, r32ui) uniform uimage2D images[];
layout(binding = 6) buffer Plain { vec4 v[]; } plain;
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
vec4 look_up(sampler2D passed) { return texture(passed, vec2(0)); }
void main() {
    nonuniformEXT int qualified = index;
    color = texture(sampler2D(textures[nonuniformEXT(index)], filtering), vec2(0));
    color += texelFetch(combined[nonuniformEXT(index) + 1], ivec2(0), 0);
    color += buffers[qualified].v + uniforms[nonuniformEXT(index)].v + plain.v[nonuniformEXT(index)];
    color += look_up(combined[nonuniformEXT(index)]);
    imageAtomicAdd(images[nonuniformEXT(index)], ivec2(0), 1u);
}
