#include "check.h"

enum Mode : uint { OFF, ON, AUTO };
struct Packed {
    uint low : 4;
    int middle : 8;
    Mode mode : 2;
    uint next : 20;
    uint64_t wide : 40;
};

//@ buffer 0: 0x2ff3 0x12345 u64 0xff00000001
//@ expect 0: 0x1054 0x12346 u64 0xff00000001
[[vk::binding(0)]] RWStructuredBuffer<Packed> packed;

[numthreads(1, 1, 1)]
void main() {
    CHECK(sizeof(Packed) == 16);
    CHECK(packed[0].low == 3 && packed[0].middle == -1 && packed[0].mode == AUTO && packed[0].wide == 0xff00000001);
    packed[0].low += 17;
    packed[0].middle = 5;
    packed[0].mode = ON;
    packed[0].next++;

    Packed made = { opaque(18), -2, ON, 7, 9 };
    CHECK(made.low == 2 && made.middle == -2 && made.mode == ON && made.next == 7 && made.wide == 9);
    CHECK(((Packed)opaque(1)).middle == 1);

    // An assignment gives what the field then holds.
    CHECK((made.low = opaque(31)) == 15 && ++made.low == 0 && made.low-- == 0 && made.low == 15);
    CHECK((made.middle += 130) == -128 && (made.mode = AUTO) == AUTO);
}
