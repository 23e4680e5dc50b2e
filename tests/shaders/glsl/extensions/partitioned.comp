#version 450
//@ options: target=vulkan1.1
#extension GL_NV_shader_subgroup_partitioned : require
//@ has: $part = OpGroupNonUniformPartition* %v4uint && OpGroupNonUniformFAdd %v2float %uint_3 PartitionedReduce*
//@ has: OpGroupNonUniformSMin %int %uint_3 PartitionedInclusiveScan*
//@ has: OpGroupNonUniformLogicalXor %bool %uint_3 PartitionedExclusiveScan*
layout(binding = 0) buffer Data { vec2 sum; int least; bool odd; };
void main() {
    uvec4 same = subgroupPartitionNV(gl_SubgroupInvocationID / 3);
    sum = subgroupPartitionedAddNV(sum, same);
    least = subgroupPartitionedInclusiveMinNV(least, same);
    odd = subgroupPartitionedExclusiveXorNV(odd, same);
}
