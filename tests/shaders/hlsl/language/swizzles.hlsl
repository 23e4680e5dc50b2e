#include "check.h"

void swap(inout float2 pair) { pair = pair.yx; }

[numthreads(1, 1, 1)]
void main() {
    float4 v = opaque(float4(1, 2, 3, 4));
    v.wx = v.xw;
    v.gb.y += 10;
    swap(v.zx);
    CHECK_EQ(v, float4(13, 2, 4, 1));
    v.zyx[opaque(0)] = 0;
    CHECK_EQ(v.x.xx + v.zy, float2(13, 15));

    float2x3 m = opaque(float2x3(1, 2, 3, 4, 5, 6));
    CHECK(m[1][0] == 4 && m._m02 == 3 && m._21 == 4 && m[opaque(1)].z == 6);
    m._m00_m11 = m._13_21;
    m._m12 *= 2;
    m._11_12.y = 7;
    swap(m._m10_m12);
    CHECK_EQ(m, float2x3(3, 7, 3, 12, 4, 4));

    int3x1 column = int3x1(1, 2, opaque(3));
    float1x3 row = float1x3(4, 5, opaque(6));
    column[1][0] = row[0][2];
    CHECK_EQ(column._m20_m10, int2(3, 6));
    CHECK_EQ(row._13_11, float2(6, 4));
}
