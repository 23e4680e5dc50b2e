//@ options: stage=comp
// Buffers in locals, statics, structs, parameters and results.
//@ buffer 0: 1 2
//@ buffer 1: 10 20
//@ expect 0: 1 21
//@ expect 1: 11 20
#include "check.h"
[[vk::binding(0)]] RWStructuredBuffer<uint> first;
[[vk::binding(1)]] RWStructuredBuffer<uint> second;
static RWStructuredBuffer<uint> current = first;
struct Pair {
    RWStructuredBuffer<uint> from, to;
    uint index;
    void add() { to[index] = from[index] + 1; }
};
Pair pair(RWStructuredBuffer<uint> from, RWStructuredBuffer<uint> to, uint index) {
    Pair made = { from, to, index };
    return made;
}
void swap(inout Pair both) {
    RWStructuredBuffer<uint> held = both.from;
    both.from = both.to;
    both.to = held;
}
uint read(uint index) {
    if (index > 1) return 0;
    return current[index];
}
[numthreads(1, 1, 1)] void main() {
    CHECK(read(opaque(1u)) == 2);
    current = second;
    CHECK(read(opaque(1u)) == 20);
    Pair both = pair(first, current, opaque(1u));
    swap(both);
    both.add();
    InterlockedAdd(both.from[0], 1);
    uint i = 0;
    for (; read(i) != 0; i += read(0) / 11) {}
    CHECK(i == 2);
}
