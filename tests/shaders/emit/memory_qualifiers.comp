#version 450
//@ variant glsl:
//@ variant vulkan: define=MODEL
//@ has: OpMemberDecorate %Source 0 NonWritable
//@ has: OpMemberDecorate %Source 0 Restrict
//@ has: OpDecorate %image NonReadable
//@[glsl] has: OpMemberDecorate %Shared 0 Coherent
//@[glsl] has: OpMemberDecorate %Shared 1 Volatile
//@[glsl] lacks: OpMemberDecorate %Shared 2 Coherent
//@[glsl] has: OpDecorate %image Coherent
//@[vulkan] has: OpMemoryModel Logical Vulkan
//@[vulkan] lacks: Coherent
//@[vulkan] has: OpStore * MakePointerAvailable|NonPrivatePointer %uint_5
//@[vulkan] has: OpLoad * Volatile|MakePointerVisible|NonPrivatePointer %uint_5
//@[vulkan] has: OpStore %local * MakePointerAvailable|NonPrivatePointer %uint_2
//@[vulkan] has: OpImageWrite * MakeTexelAvailable|NonPrivateTexel %uint_5
//@[vulkan] has: OpAtomicIAdd %uint * %uint_5 %uint_32768 %uint_1
//@[vulkan] lacks: OpCapability VulkanMemoryModelDeviceScope
//@ has: OpMemoryBarrier %uint_2 %uint_3400
#ifdef MODEL
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
#endif
layout(binding = 0) restrict readonly buffer Source { uint n; } source;
layout(binding = 1) buffer Shared { coherent uint a; volatile uint b; uint c; };
layout(binding = 2, rgba8) coherent writeonly uniform image2D image;
shared uint local;
void main() {
    a = source.n + b;
    local = c;
    atomicAdd(b, 1u);
    groupMemoryBarrier();
    imageStore(image, ivec2(local), vec4(1));
}
