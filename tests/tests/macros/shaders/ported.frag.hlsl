float2x4 transform;

float2 main(float4 position : SV_Position) : SV_Target {
    return clamp(mul(transform, position), 0.0, position.w);
}
