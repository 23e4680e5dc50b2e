//@ options: stage=frag shift=u=100 shift=b=2.10 register=t9=4.5
// An attribute overrides a register, and what names neither takes the first free binding.
//@ has: OpDecorate %unnumbered Binding 0
Texture2D unnumbered;
//@ has: OpDecorate %by_attribute Binding 7 && OpDecorate %by_attribute DescriptorSet 3
[[vk::binding(7, 3)]] Texture2D by_attribute : register(t2, space1);
//@ has: OpDecorate %by_layout Binding 6 && OpDecorate %by_layout DescriptorSet 2
layout(set = 2, binding = 6) Texture2D by_layout : register(t3);
//@ has: OpDecorate %by_option Binding 5 && OpDecorate %by_option DescriptorSet 4
Texture2D by_option : register(t9);
//@ has: OpDecorate %shifted Binding 101
RWBuffer<float> shifted : register(u1);
//@ has: Binding 11
cbuffer InSpace : register(b1, space2) { float2 uv; };
// These are one combined image sampler.
//@ has: OpDecorate %image Binding 1 && OpDecorate %filter Binding 1
Texture2D image : register(t1);
SamplerState filter : register(s1);

Texture2D first : register(t4);
cbuffer Second : register(b4) { float scale; }; //~ warning: are both at binding 4 of set 0 //~ help: shift

float4 main() : SV_Target {
    return unnumbered[uv] + by_attribute[uv] + by_layout[uv] + by_option[uv] + shifted[0] + image.Sample(filter, uv)
        + first[uv] * scale;
}
