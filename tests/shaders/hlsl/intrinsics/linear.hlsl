#include "check.h"

[numthreads(1, 1, 1)]
void main() {
    float3 v = opaque(float3(1, 2, 2));
    CHECK(dot(v, v) == 9 && dot(opaque(int2(2, 3)), int2(4, 5)) == 23);
    CHECK_NEAR(float2(length(v), distance(v, 2)), float2(3, 1));
    CHECK_NEAR(normalize(v), v / 3);
    CHECK_EQ(cross(v, float3(1, 0, 0)), float3(0, 2, -2));
    CHECK_EQ(reflect(v, float3(0, 1, 0)), float3(1, -2, 2));
    CHECK_NEAR(refract(opaque(float2(0.6, -0.8)), float2(0, 1), 0.5), float2(0.3, -0.9539));
    CHECK_EQ(faceforward(v, v, v), -v);
    CHECK(all(v) && any(v - 2) && !all(v - 2) && !any(opaque(int2x2(0, 0, 0, 0))));
    CHECK_NEAR(lit(v.x, 0.5, 2), float4(1, 1, 0.25, 1));
    CHECK_EQ(lit(-v.x, 0.5, 2), float4(1, 0, 0, 1));
    CHECK_EQ(dst(v.xyzz, float4(5, 6, 7, 8)), float4(1, 12, 2, 8));
    CHECK(dot2add(half2(v.xy), half2(3, 4), 1) == 12);

    float2x3 m = opaque(float2x3(1, 2, 3, 4, 5, 6));
    CHECK_EQ(mul(m, v), float2(11, 26));
    CHECK_EQ(mul(v.xy, m), float3(9, 12, 15));
    CHECK_EQ(mul(m, transpose(m)), float2x2(14, 32, 32, 77));
    CHECK_EQ(mul(m, float3x1(1, 0, 1)), float2x1(4, 10));
    CHECK_EQ(mul(float2x1(1, 2), float1x2(3, v.y)), float2x2(3, 2, 6, 4));
    CHECK(mul(v, v) == 9 && mul(2, m)._23 == 12);
    CHECK_NEAR(determinant((float2x2)m), -3.0);
    int2x3 whole = m;
    CHECK_EQ(mul(whole, int3(1, 0, -1)), int2(-2, -2));
    CHECK_EQ(mul(transpose(whole), whole)[2], int3(27, 36, 45));
    CHECK_EQ(mul(m, v.xyzz), float2(11, 26)); //~ warning: is cut down to a `float3`
}
