#include "check.h"

static int level;
int raise() { return level = 100; }

//@ buffer 0: 0 0 5
//@ expect 0: 0 100 105
[[vk::binding(0)]] RWByteAddressBuffer bytes;
groupshared int total;

// An argument is read before the effects of later ones, and one that is written stays a variable.
[numthreads(1, 1, 1)]
void main() {
    int i = opaque(1);
    CHECK(max(i, i++ - 5) == 1);
    CHECK(lerp(i, ++i, 0) == 2);
    level = opaque(5);
    CHECK(min(level, raise()) == 5);
    level = 4;
    bytes.Store(level, raise());
    level = 8;
    bytes.InterlockedAdd(level, raise());

    total = 1;
    InterlockedAdd(total, raise());
    CHECK(total == 101);
    float results[2] = { 5, 5 };
    i = 0;
    sincos(i, results[i++], results[i++]);
    CHECK_NEAR(float2(results[0], results[1]), float2(0, 1));
    uint words[2];
    asuint(opaque(2.0L), words[--i], words[--i]);
    CHECK(words[1] == 0 && words[0] == 0x40000000);
}
