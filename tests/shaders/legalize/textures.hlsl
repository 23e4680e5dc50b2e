//@ options: stage=frag
// Unoptimised, only what passes resources is inlined, and other variables stay.
//@ count 1: OpFunctionCall * %brighten
//@ has: %kept = OpVariable
//@ has: $image = OpLoad * %albedo && OpSampledImage * $image
//@ has: OpImageTexelPointer * %counts
//@ has: OpAccessChain * %layers
//@ lacks: OpSwitch
Texture2D albedo;
Texture2D layers[64];
SamplerState linear_sampler;
[[vk::image_format("r32ui")]] RWTexture2D<uint> counts;
struct Combined { Texture2D image; SamplerState filter; };
float4 brighten(float4 color) { return color * 2; }
float4 look(Combined from, float2 uv) { return from.image.Sample(from.filter, uv); }
float4 layer(Texture2D all[64], int index) { return all[index].Load(int3(0, 0, 0)); }
void count(RWTexture2D<uint> image) { InterlockedAdd(image[uint2(0, 0)], 1); }
float4 main(float2 uv : UV, nointerpolation int index : INDEX) : SV_Target {
    Combined combined = { albedo, linear_sampler };
    float4 kept = brighten(look(combined, uv));
    count(counts);
    return kept + layer(layers, index);
}
