//@ options: stage=frag
//@ options: target=vulkan1.2
//@ variant none: optimize=none
//@ variant size: optimize=size
//@ has: OpImageSampleImplicitLod * $both && $both = OpSampledImage && OpDecorate $both NonUniform
//@ has: OpImageFetch * $image && $image = OpLoad && OpDecorate $image NonUniform
//@ has: OpAtomicIAdd * $texel && $texel = OpImageTexelPointer && OpDecorate $texel NonUniform
//@ has: OpStore $word && $word = OpAccessChain * %buffers && OpDecorate $word NonUniform
Texture2D textures[] : register(t0, space1);
RWTexture2D<uint> images[] : register(u0, space2);
RWStructuredBuffer<uint> buffers[] : register(u0, space3);
SamplerState linear_sampler;
struct Material { Texture2D albedo; };
Material material(uint index) { Material found = { textures[NonUniformResourceIndex(index)] }; return found; }
void count(RWTexture2D<uint> image, RWStructuredBuffer<uint> buffer) { InterlockedAdd(image[uint2(0, 0)], 1); buffer[0] = 1; }
float4 main(float2 uv : UV, nointerpolation uint index : INDEX) : SV_Target {
    Texture2D either = textures[0];
    if (uv.x > 0.5) either = textures[NonUniformResourceIndex(index + 1)];
    count(images[NonUniformResourceIndex(index)], buffers[NonUniformResourceIndex(index)]);
    return material(index).albedo.Sample(linear_sampler, uv) + either.Load(int3(0, 0, 0));
}
