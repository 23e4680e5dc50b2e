#include "check.h"

[numthreads(1, 1, 1)]
void main() {
    float4 v = opaque(float4(1.5, -2.5, 3, 0));
    int4 whole = v;
    CHECK_EQ(whole, int4(1, -2, 3, 0));
    bool4 truths = v;
    CHECK_EQ(truths, bool4(true, true, true, false));
    CHECK_EQ((float4)truths, float4(1, 1, 1, 0));
    CHECK((uint)opaque(-1) == 0xffffffff && (int64_t)opaque(-1) == -1 && (uint64_t)opaque(0xffffffffu) == 0xffffffff);
    CHECK(opaque(-1) > 0u);

    float3 splat = opaque(2);
    CHECK_EQ(splat, float3(2, 2, 2));
    float2 cut = v; //~ warning: this `float4` is cut down to a `float2`
    CHECK_EQ(cut, v.xy);
    CHECK_EQ(v + float2(1, 1), float2(2.5, -1.5)); //~ warning: is cut down
    float1 one = v.x;
    CHECK_EQ(one * v.zz, 4.5);

    float3x3 m = opaque(float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9));
    CHECK_EQ((float2x2)m, float2x2(1, 2, 4, 5));
    CHECK_EQ((int3x1)m, int3x1(1, 4, 7));
    CHECK_EQ((int1x2)m, int1x2(1, 2));
    CHECK_EQ((float4)(float2x2)m, float4(1, 2, 4, 5));
    CHECK_EQ(((float2x2)v)[1], v.zw);
    CHECK_EQ(((int2x3)opaque(7))[1], int3(7, 7, 7));
    (float2)v = 9;
    CHECK_EQ(v, float4(9, 9, 3, 0));
}
