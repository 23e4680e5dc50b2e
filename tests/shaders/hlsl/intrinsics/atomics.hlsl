#include "check.h"

//@ buffer 0: 0 0 0xff 0 i32 0 0
//@ expect 0: 28 0xff 0 8 i32 -7 7
struct Totals { uint sum, ones, zeros, arrivals; int least, most; };
[[vk::binding(0)]] RWStructuredBuffer<Totals> totals;
groupshared uint arrived, winner, losers;

// Shared memory is passed as itself, so that this is still atomic.
void arrive(inout uint count) { InterlockedAdd(count, 1); }

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
    if (id == 0) arrived = winner = losers = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(totals[0].sum, id);
    InterlockedOr(totals[0].ones, 1u << id);
    InterlockedAnd(totals[0].zeros, ~(1u << id));
    InterlockedMin(totals[0].least, -(int)id);
    InterlockedMax(totals[0].most, id);
    arrive(arrived);
    uint before;
    InterlockedCompareExchange(winner, 0, id + 1, before);
    if (before != 0) arrive(losers);
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
    CHECK(losers == 7 && winner != 0);
    if (id == 0) InterlockedExchange(totals[0].arrivals, arrived, before);
}
