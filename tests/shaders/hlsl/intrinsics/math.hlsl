#include "check.h"

[numthreads(1, 1, 1)]
void main() {
    float x = opaque(0.5), y = opaque(-2.5);
    CHECK_NEAR(float4(sin(x), cos(x), tan(x), atan2(x, y)), float4(0.4794, 0.8776, 0.5463, 2.9442));
    CHECK_NEAR(float3(asin(x), acos(x), atan(x)), float3(0.5236, 1.0472, 0.4636));
    CHECK_NEAR(float3(sinh(x), cosh(x), tanh(x)), float3(0.5211, 1.1276, 0.4621));
    CHECK_NEAR(float4(exp(x), exp2(x), pow(x, 3), ldexp(x, 3)), float4(1.6487, 1.4142, 0.125, 4));
    CHECK_NEAR(float3(log(x), log2(x), log10(x * 200)), float3(-0.6931, -1, 2));
    CHECK_NEAR(float3(sqrt(opaque(9)), rsqrt(x / 2), rcp(y)), float3(3, 2, -0.4));
    CHECK_NEAR(float2(degrees(x), radians(y)), float2(28.648, -0.04363));
    CHECK_EQ(float4(floor(y), ceil(y), round(y), trunc(y)), float4(-3, -2, -2, -2));
    CHECK_EQ(float4(frac(y), fmod(y, 2), abs(y), saturate(y)), float4(0.5, -0.5, 2.5, 0));
    CHECK_EQ(float4(lerp(2, 4, x), step(x, 1), smoothstep(0, 1, x), mad(x, 4, 1)), float4(3, 1, 0.5, 3));
    CHECK_EQ(int4(sign(y), sign(opaque(3u)), abs(opaque(-4)), mad(opaque(2), 3, 4)), int4(-1, 1, 4, 10));
    CHECK(min(opaque(-1), 2) == -1 && min(opaque(-1), 2u) == 2 && max(y, 0) == 0 && clamp(opaque(9), 1, 5) == 5);
    CHECK(fma((double)x, 4.0L, 1.0L) == 3);
    CHECK_EQ(abs(opaque(float2x2(-1, 2, -3, 4))), float2x2(1, 2, 3, 4));

    float4 odd = asfloat(opaque(uint4(0x7fc00000, 0x7f800000, 1, 0x3f800000)));
    CHECK_EQ(isnan(odd), bool4(true, false, false, false));
    CHECK_EQ(isinf(odd), bool4(false, true, false, false));
    CHECK_EQ(isfinite(odd), bool4(false, false, true, true));
    CHECK_EQ(isnormal(odd), bool4(false, false, false, true));
    CHECK(max(odd.x, 1) == 1 && saturate(odd.x) == 0);

    float2 results;
    sincos(x, results.y, results.x);
    CHECK_NEAR(results, float2(0.8776, 0.4794));
    int whole;
    float exponent;
    CHECK(modf(y, whole) == -0.5 && whole == -2 && frexp(opaque(12.0), exponent) == 0.75 && exponent == 4);
}
