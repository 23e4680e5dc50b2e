//@ options: stage=comp
// Passing a buffer inlines the function at every level, which makes the index a negative constant.
//@ buffer 0: 7
//@ expect 0: 7
#include "check.h"
[[vk::binding(0)]] RWStructuredBuffer<uint> words;
void put(RWStructuredBuffer<uint> target, int index, bool exists) {
    uint values[2] = { 1, 2 };
    if (exists) target[index] = values[index];
}
[numthreads(1, 1, 1)] void main() { put(words, -1, opaque(0) > 0); }
