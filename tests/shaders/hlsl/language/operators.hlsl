#include "check.h"

static int calls;
int counted(int x) { calls++; return x; }

[numthreads(1, 1, 1)]
void main() {
    CHECK(opaque(7) / 2 == 3 && opaque(7) % 4 == 3 && opaque(-7.5) % 2 == -1.5);
    CHECK((opaque(1) << opaque(33)) == 2 && (opaque(-8) >> 1) == -4 && (opaque(0xf0000000u) >> 28) == 15);
    CHECK((opaque(1ull) << 33) == 0x200000000);
    CHECK(~opaque(0) == -1 && !opaque(0.0) && -true == -1);
    CHECK_EQ(opaque(int3(1, 2, 3)) < 2, bool3(true, false, false));
    CHECK_EQ(opaque(int2x2(1, 2, 3, 4)) * 2 + 1, int2x2(3, 5, 7, 9));
    CHECK_EQ(opaque(float2x2(1, 2, 3, 4)) * float2x2(2, 3, 4, 5), float2x2(2, 6, 12, 20));
    CHECK_EQ(opaque(float2x2(1, 2, 3, 4)) > 2, bool2x2(false, false, true, true));

    int i = opaque(5);
    i *= 1.5;
    CHECK(i == 7);
    CHECK(i++ == 7 && ++i == 9 && i-- == 9);
    ++(++i);
    (i += 1) *= 2;
    CHECK(i == 22);
    int a[3] = { 0, 0, 0 };
    a[counted(1)] += 4;
    a[counted(2)]++;
    CHECK(calls == 2 && a[1] == 4 && a[2] == 1);
    CHECK((counted(1), 3) == 3 && calls == 3);

    // Only the operands that matter are evaluated.
    calls = 0;
    bool either = opaque(1) == 1 || counted(1);
    bool both = opaque(1) == 0 && counted(1);
    int chosen = either ? counted(4) : counted(5);
    CHECK(!both && chosen == 4 && calls == 1);
    CHECK_EQ(select(bool2(true, false), counted(1), int2(8, counted(9))), int2(1, 9));
    CHECK(calls == 3);
    CHECK_EQ(and(opaque(int2(1, 0)), true), bool2(true, false));
    CHECK_EQ(or(opaque(int2(1, 0)), bool2(false, false)), bool2(true, false));
}
