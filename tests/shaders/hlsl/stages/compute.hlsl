//@ dispatch: 2 3
#include "check.h"

groupshared uint slots[8];

[numthreads(4, 2, 1)]
void main(uint2 id : SV_DispatchThreadID, int3 group : SV_GroupID, uint2 local : SV_GroupThreadID, uint index : SV_GroupIndex) {
    CHECK_EQ(id, group.xy * uint2(4, 2) + local);
    CHECK(index == local.y * 4 + local.x);
    slots[index] = index;
    GroupMemoryBarrierWithGroupSync();
    CHECK(slots[7 - index] == 7 - index);
}
