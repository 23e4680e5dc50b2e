#version 460
//@ options: target=vulkan1.3
//@ has: OpDecorate %resource_heap BuiltIn ResourceHeapEXT
//@ has: OpDecorate %sampler_heap BuiltIn SamplerHeapEXT
//@ count 2: OpUntypedVariableKHR
//@ lacks: Binding
//@ has: $s = OpTypeSampler && $n = OpConstantSizeOfEXT %uint $s && $a = OpTypeRuntimeArray $s && OpDecorateId $a ArrayStrideIdEXT $n
//@ has: ArrayStrideIdEXT %uint_64
//@ has: OpTypeBufferEXT Uniform
//@ has: $p = OpBufferPointerEXT * && OpArrayLength %uint $p 1 && OpDecorate $p NonWritable
//@ has: OpUntypedImageTexelPointerEXT
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform texture3D volumes[][2];
layout(descriptor_heap, descriptor_stride = 64, r32ui) uniform uimage2D images[4];
layout(descriptor_heap) readonly buffer Buffer { vec4 v; uint rest[]; } buffers[];
layout(descriptor_heap) uniform Uniforms { mat4 m; } uniforms[];
layout(location = 0) flat in uint index;
layout(location = 0) out vec4 color;
vec4 look_up(texture2D t, sampler s) { return texture(sampler2D(t, s), vec2(0)); }
void main() {
    color = look_up(textures[nonuniformEXT(index)], samplers[1]) + uniforms[2].m * buffers[index].v;
    color += texture(sampler3D(volumes[index][1], samplers[0]), vec3(0));
    imageAtomicAdd(images[index], ivec2(0), buffers[3].rest.length());
}
