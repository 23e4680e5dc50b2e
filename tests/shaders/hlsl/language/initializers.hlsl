// Lists and casts see only the scalars of what they are given.
#include "check.h"

struct Inner { int2 pair; bool flag; };
struct Outer { float first; Inner inner[2]; float2x2 matrix; };
struct Empty {};
static int next;
int take() { return next++; }
static const int SQUARES[] = { 0, 1, 4, 9 };

[numthreads(1, 1, 1)]
void main() {
    float4 v = opaque(float4(1, 2, 3, 4));
    Outer outer = { v, 5, { 6, 0 }, v.wzyx };
    CHECK(outer.first == 1 && outer.inner[0].flag && !outer.inner[1].flag);
    CHECK_EQ(outer.inner[1].pair, int2(5, 6));
    CHECK_EQ(outer.matrix[1], float2(2, 1));

    float2 pairs[] = { v, outer.inner[1].pair };
    CHECK(sizeof(pairs) == 24 && pairs[2].y == 6);
    CHECK_EQ(float3x2(v, 7, 8)[1], v.zw);
    CHECK_EQ(int4(take(), int2(take(), take()), take()), int4(0, 1, 2, 3));
    CHECK(SQUARES[opaque(3)] == 9);

    Outer zero = (Outer)0;
    Outer threes = (Outer)take();
    CHECK(zero.matrix._22 == 0 && threes.inner[1].pair.y == 4 && threes.inner[0].flag && next == 5);
    CHECK_EQ((float4)outer, float4(1, 2, 3, 1));
    Inner inner = (Inner)v;
    CHECK(inner.pair.y == 2 && inner.flag && (int)inner == 1);
    float scalars[4] = (float[4])v;
    CHECK(scalars[opaque(2)] == 3);
    Empty empty = {};
}
