//@ options: stage=frag target=vulkan1.2
Texture2D textures[] : register(t0, space1);
StructuredBuffer<float4> buffers[] : register(t0, space2);
SamplerState filter : register(s0);

float4 sample_from(Texture2D all[], uint index) { return all[NonUniformResourceIndex(index)].Sample(filter, 0); }
Texture2D from_heap(uint index) { return ResourceDescriptorHeap[index]; }

float4 main(uint index : INDEX) : SV_Target {
    //@ has: $combined = OpSampledImage * && OpDecorate $combined NonUniform
    //@ has: $element = OpAccessChain * %buffers * && OpDecorate $element NonUniform
    StructuredBuffer<float4> buffer = buffers[NonUniformResourceIndex(index)];
    // The heaps take the first free bindings: resources, samplers and then counters.
    //@ has: OpDecorate %ResourceDescriptorHeap Binding 1 && OpDecorate %ResourceDescriptorHeap_0 Binding 1
    //@ has: OpDecorate %SamplerDescriptorHeap Binding 2
    //@ has: OpDecorate %ResourceDescriptorHeap_counter Binding 3
    SamplerState other = SamplerDescriptorHeap[0];
    AppendStructuredBuffer<uint> log = ResourceDescriptorHeap[1];
    log.Append(index);
    return sample_from(textures, index) + buffer[0] + from_heap(2).Sample(other, 0);
}
