#include "check.h"

struct Item { float2x2 turn; uint count; float2 pair; };
//@ buffer 0: f32 1 2 3
//@ expect 0: f32 5 6 3
RWStructuredBuffer<float> plain : register(u0);
//@ buffer 1: f32 0*4 u32 0 f32 1 2 0
//@ expect 1: f32 0*4 u32 0 f32 1 9 0
RWStructuredBuffer<Item> items : register(u1);
//@ buffer 2: f32 1.5 0
//@ expect 2: f32 -2 7
RWByteAddressBuffer bytes : register(u2);
groupshared float sum;
groupshared float2 pairs[4];

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float before;
    sum = 0;
    pairs[id] = float2(id, 0.5);
    GroupMemoryBarrierWithGroupSync();
    // Each round lets one more thread add.
    bool is_done = false;
    for (int round = 0; round < 4; round++) {
        float seen = sum;
        GroupMemoryBarrierWithGroupSync();
        if (!is_done) {
            InterlockedCompareExchangeFloatBitwise(sum, seen, seen + id + 0.25, before);
            is_done = before == seen;
        }
        GroupMemoryBarrierWithGroupSync();
    }
    CHECK(sum == 7);
    InterlockedCompareStoreFloatBitwise(pairs[id].y, 0.5, 2 * id);
    InterlockedExchange(pairs[id][0], 8, before);
    GroupMemoryBarrierWithGroupSync();
    float2 copy[4] = pairs;
    CHECK(before == id && all(copy[3 - id] == float2(8, 6 - 2 * id)));
    if (id != 0) return;

    int at = 0;
    InterlockedCompareStoreFloatBitwise(plain[at++], 1, 5);
    InterlockedCompareExchangeFloatBitwise(plain[at++], 2, 6, before);
    CHECK(at == 2 && before == 2 && plain[0] == 5);
    InterlockedCompareExchangeFloatBitwise(plain[at], 4, 0, before);
    CHECK(before == 3);
    InterlockedCompareStoreFloatBitwise(items[0].pair.y, 2, 9);

    bytes.InterlockedExchangeFloat(0, -2, before);
    CHECK(before == 1.5);
    // The bits of the two zeros differ.
    bytes.InterlockedCompareStoreFloatBitwise(4, asfloat(0x80000000), 1);
    bytes.InterlockedCompareStoreFloatBitwise(4, 0, 7);
}
