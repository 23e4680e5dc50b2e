//@ options: stage=comp
// Choices that constants settle, once calls are inlined and loops unrolled.
//@ buffer 0: 1
//@ buffer 1: 10
#include "check.h"
[[vk::binding(0)]] StructuredBuffer<uint> first;
[[vk::binding(1)]] StructuredBuffer<uint> second;
static bool prefers_second = true;
StructuredBuffer<uint> choose(bool wants_second) {
    if (wants_second) return second;
    return first;
}
uint read(int which) {
    StructuredBuffer<uint> both[2] = { first, second };
    return both[which][0];
}
[numthreads(1, 1, 1)] void main() {
    CHECK(choose(false)[0] == 1);
    CHECK(choose(prefers_second)[0] == 10);
    uint sum = 0;
    for (int i = 0; i < 2; i++) sum += read(i);
    CHECK(sum == 11);
    StructuredBuffer<uint> sometimes;
    if (opaque(1) == 1) sometimes = second;
    if (opaque(1) == 1) CHECK(sometimes[0] == 10);
}
