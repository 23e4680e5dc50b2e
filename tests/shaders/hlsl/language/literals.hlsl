// A literal has no type until it meets one.
#include "check.h"

int kind(int x) { return 1; }
int kind(uint x) { return 2; }
int kind(float x) { return 3; }
int kind(double x) { return 4; }
int kind(int64_t x) { return 5; }
int kind(uint64_t x) { return 6; }
int kind(bool x) { return 7; }

[numthreads(1, 1, 1)]
void main() {
    CHECK(kind(1) == 1 && kind(1u) == 2 && kind(1.0) == 3 && kind(1.0f) == 3);
    CHECK(kind(1.0L) == 4 && kind(1ll) == 5 && kind(1ull) == 6 && kind(1 < 2) == 7);
    CHECK(kind(opaque(1u) + 1) == 2 && kind(opaque(1) * 0.5) == 3 && kind(true + true) == 1);
    CHECK(0x10 == 16 && 010 == 8 && 'a' == 97 && '\n' == 10 && '\0' == 0);
    CHECK(7 / 2 == 3 && 7 / 2.0 == 3.5 && -7 % 4 == -3);

    uint64_t wide = 1 << 40;
    CHECK(wide == 0x10000000000ull);
    double tenth = 0.1;
    CHECK(tenth != (double)0.1f);
    CHECK((0x80000000 >> opaque(31)) == 1);
    CHECK((opaque(1) > 0 ? 5000000000 : 0) == 5000000000);
    CHECK_EQ(1.5.xx, float2(1.5, 1.5));
    CHECK(isinf(opaque(1.0) * 1.#INF));
}
