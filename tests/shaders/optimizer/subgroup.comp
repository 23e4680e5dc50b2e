#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// Other invocations take part in each of these, so they are neither merged nor taken out of their branch.
//@ options: target=vulkan1.1
//@ count 3: OpGroupNonUniformIAdd
//@ lacks: OpSelect
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer B { uint sums[]; };
void main() {
    uint own = gl_LocalInvocationIndex, all = subgroupAdd(own);
    sums[own] = all + (own < 3u ? subgroupAdd(own) : subgroupAdd(own));
}
