//@ options: stage=frag shift=t=10 shift=s=20
//@ variant named:
//@ variant all: auto_shift
//@ has: OpDecorate %image Binding 11 && OpDecorate %its_sampler Binding 11 && OpDecorate %apart Binding 21
//@[named] has: OpDecorate %unnamed Binding 0
//@[all] has: OpDecorate %unnamed Binding 10
[[vk::combinedImageSampler]] Texture2D image : register(t1);
[[vk::combinedImageSampler]] SamplerState its_sampler : register(s1);
SamplerState apart : register(s1);
Texture2D unnamed;

float4 main(float2 uv : UV) : SV_Target { return image.Sample(its_sampler, uv) + unnamed.Sample(apart, uv); }
