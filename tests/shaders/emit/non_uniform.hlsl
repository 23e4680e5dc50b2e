//@ variant plain: stage=frag optimize=none
//@ variant fast: stage=frag optimize=performance
//@ has: $p = OpAccessChain * %textures * && $t = OpLoad * $p && $s = OpSampledImage * $t * && OpDecorate $s NonUniform
//@ has: $p = OpAccessChain * %buffers * && OpDecorate $p NonUniform
//@ has: OpCapability StorageBufferArrayNonUniformIndexing
Texture2D textures[] : register(t0, space1);
StructuredBuffer<float4> buffers[] : register(t0, space2);
SamplerState filtering : register(s0);
float4 look_up(Texture2D image) { return image.Sample(filtering, 0); }
float4 main(uint index : INDEX) : SV_Target {
    uint marked = NonUniformResourceIndex(index);
    Texture2D chosen = textures[marked + 1];
    return look_up(chosen) + buffers[marked][0];
}
