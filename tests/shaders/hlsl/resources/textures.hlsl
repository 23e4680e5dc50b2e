//@ options: stage=frag
Texture2D<float3> color;
Texture2DArray<float> depths;
TextureCube sky;
Texture2DMS<int2> samples;
Buffer<uint> indices;
RWTexture2D<float4> image;
RWTexture3D<uint> counts;
[[vk::image_format("rgba8")]] RWBuffer<float3> packed;
SamplerState filter;
SamplerComparisonState compare;

float3 nearby(int2 offset, float2 uv) { return color.SampleLevel(filter, uv, 1, offset); }
void clear(RWBuffer<float3> buffer) { buffer[0] = 0; }

float4 main(float3 at : AT, nointerpolation int2 texel : TEXEL) : SV_Target {
    uint width, height, levels, status;
    //@ has: OpImageSampleImplicitLod * Bias|ConstOffset|MinLod
    float3 sum = color.SampleBias(filter, at.xy, 1, int2(1, 0), 2);
    //@ has: OpImageSampleExplicitLod * Lod|ConstOffset
    sum += nearby(int2(2, 3), at.xy);
    //@ has: OpImageSampleExplicitLod * Grad
    sum += sky.SampleGrad(filter, at, ddx(at), ddy_fine(at)).rgb;
    //@ has: OpImageSampleDrefExplicitLod * Lod %float_0
    sum += depths.SampleCmpLevelZero(compare, at, 0.5);
    //@ has: OpImageGather * %uint_2 Offset
    sum += color.GatherBlue(filter, at.xy, texel).xyz;
    //@ has: OpImageDrefGather * ConstOffsets
    sum += depths.GatherCmp(compare, at, 0.5, int2(0, 0), int2(1, 0), int2(0, 1), int2(1, 1)).xyz;
    //@ has: OpImageFetch * Lod %uint_3
    sum += color.mips[3][texel] + color[texel] + color.Load(int3(texel, 2), int2(1, 1));
    //@ has: OpImageFetch * Sample %int_1
    sum.xy += samples.Load(texel, 1) + samples.sample[2][texel] + samples.GetSamplePosition(1) + indices[0];
    //@ has: OpImageSparseSampleImplicitLod ... OpImageSparseTexelsResident
    sum += color.Sample(filter, at.xy, 0, 0, status) * CheckAccessFullyMapped(status);
    //@ has: OpImageQuerySizeLod ... OpImageQueryLevels ... OpImageQueryLod
    color.GetDimensions(0, width, height, levels);
    sum += color.CalculateLevelOfDetail(filter, at.xy);
    //@ has: OpTypeImage %float 2D * Rgba32f && OpImageRead ... OpImageWrite
    image[texel].yw += width;
    //@ has: OpTypeImage %uint 3D * R32ui && OpImageTexelPointer * %counts ... OpAtomicUMax
    InterlockedMax(counts[texel.xyy], levels);
    //@ has: OpTypeImage %float Buffer * Rgba8
    clear(packed);
    return float4(sum, height);
}
