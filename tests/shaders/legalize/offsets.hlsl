//@ options: stage=frag
// An offset need only be constant once calls are inlined and loops unrolled.
//@ count 3: OpImageSampleImplicitLod * ConstOffset
Texture2D image;
SamplerState linear_sampler;
float4 tap(float2 uv, int2 offset) { return image.Sample(linear_sampler, uv, offset); }
float4 main(float2 uv : UV) : SV_Target {
    float4 sum = 0;
    [unroll] for (int x = -1; x <= 1; x++) sum += tap(uv, int2(x, 0));
    return sum;
}
