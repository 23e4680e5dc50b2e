// Ways to read textures that only HLSL has.

RWStructuredBuffer<float4> results : register(u0);

#ifdef COMP_HEAPS
static const float2 UV = float2(0.375, 0.5);

float look(Texture2D<float> image, SamplerState how) { return image.SampleLevel(how, UV, 0); }

[numthreads(4, 1, 1)]
void comp_heaps(uint own : SV_GroupIndex) {
    Texture2D<float> image = ResourceDescriptorHeap[NonUniformResourceIndex(own / 2)];
    SamplerState how = SamplerDescriptorHeap[NonUniformResourceIndex(own % 2)];
    results[own] = float4(
        image.SampleLevel(how, UV, 0),
        look(ResourceDescriptorHeap[1], SamplerDescriptorHeap[1]),
        ((Texture2D<float>)ResourceDescriptorHeap[0])[uint2(1, 0)],
        0);
}
#endif

#ifdef COMP_OFFSETS
Texture2DArray<float> layers : register(t1);
Texture1D<float> row : register(t2);
SamplerState nearest : register(s3);

float tap(float level, int2 offset) { return layers.SampleLevel(nearest, float3(0.7, 0.7, 1), level, offset); }

[numthreads(4, 1, 1)]
void comp_offsets(int own : SV_GroupIndex) {
    int2 offset = int2(own - 2, 1 - own);
    results[own] = float4(tap(0, offset), tap(own % 2, offset), tap(9, offset), row.SampleLevel(nearest, 0.7, -1, offset.x));
}
#endif

#ifdef COMP_POSITIONS
Texture2DMS<float4> image : register(t1);

[numthreads(4, 1, 1)]
void comp_positions(uint own : SV_GroupIndex) {
    results[own] = float4(image.GetSamplePosition(own), image.GetSamplePosition(own + 4));
}
#endif

#ifdef COMP_COMBINED
vk::SampledTexture2D<float> images[2] : register(t1);

float look(vk::SampledTexture2D<float> image) { return image.SampleLevel(float2(0.375, 0.5), 0); }

[numthreads(4, 1, 1)]
void comp_combined(uint own : SV_GroupIndex) {
    vk::SampledTexture2D<float> image = images[NonUniformResourceIndex(own / 2)];
    uint width, height;
    image.GetDimensions(width, height);
    results[own] = float4(look(image), image[uint2(own % 2, 0)], images[1].Gather(0.5).y, 10 * width + height);
    results[own].w += image.SampleLevel(0.25, 0, int2(own % 2, 0));
}
#endif
