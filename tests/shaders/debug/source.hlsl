//@ variant plain: stage=frag debug=source optimize=none
//@ variant fast: stage=frag debug=source optimize=performance
//@ has: OpSource HLSL
//@ has: $n = OpString "*sample_at" && $f = OpExtInst * DebugFunction $n * && DebugScope $f
//@ has: $n = OpString "moved" && DebugLocalVariable $n
//@ has: DebugTypeMatrix * %uint_2 %false
//@ has: DebugLine * %uint_15 %uint_15 ... OpImageSampleImplicitLod
Texture2D albedo;
SamplerState filtering;
cbuffer Frame { float2x3 transform; };
struct Material { Texture2D image; float scale; };

float4 sample_at(Material material, float3 position) {
    float2 moved = mul(transform, position) * material.scale;
    return material.image.Sample(filtering, moved);
}

float4 main(float3 position : POSITION) : SV_Target {
    Material material = { albedo, 2.0 };
    return sample_at(material, position);
}
