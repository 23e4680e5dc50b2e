//@ options: target=vulkan1.2 resource_heap=2.5 sampler_heap=2.6 counter_heap=3.1 shift=t=100 shift=s=200 shift=u=300
//@ count 3: OpDecorate %ResourceDescriptorHeap* DescriptorSet
//@ count 2: OpDecorate %ResourceDescriptorHeap* Binding 5
//@ has: OpDecorate %SamplerDescriptorHeap DescriptorSet 2 && OpDecorate %SamplerDescriptorHeap Binding 6
//@ has: OpDecorate %ResourceDescriptorHeap_counter DescriptorSet 3 && OpDecorate %ResourceDescriptorHeap_counter Binding 1
[numthreads(1, 1, 1)]
void main() {
    Texture2D image = ResourceDescriptorHeap[0];
    SamplerState nearest = SamplerDescriptorHeap[0];
    AppendStructuredBuffer<float4> texels = ResourceDescriptorHeap[1];
    texels.Append(image.SampleLevel(nearest, 0.5, 0));
}
