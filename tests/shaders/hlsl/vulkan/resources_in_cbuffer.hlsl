//@ options: stage=frag keep_unused
//@ has: OpDecorate %albedo Binding 1 && OpDecorate %smooth Binding 3 && OpDecorate %lone Binding 2
//@ has: $pointer = OpTypePointer Uniform %Material && $block = OpVariable $pointer && OpDecorate $block Binding 4
//@ count 5: Binding
cbuffer Frame : register(b0) { float exposure; };
cbuffer Material {
    float4 tint;
    Texture2D albedo;
    SamplerState smooth;
    float gloss;
};
cbuffer Wrapper : register(b2) { SamplerState lone; }

float4 main(float2 uv : UV) : SV_Target {
    return (albedo.Sample(smooth, uv) + albedo.Sample(lone, uv)) * tint * gloss * exposure;
}
