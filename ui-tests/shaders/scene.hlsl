[[vk::binding(0, 1)]] Texture2D albedo;
[[vk::binding(1, 1)]] SamplerState linearSampler;

float4 PSMain(float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(linearSampler, uv);
}
