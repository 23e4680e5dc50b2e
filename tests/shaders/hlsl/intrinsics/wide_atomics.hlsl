//@ options: target=vulkan1.2
//@ has: OpDecorate %totals_view Binding 1 && OpDecorate %totals_view Aliased && OpDecorate %totals Aliased
#include "check.h"

//@ buffer 0: u64 0 1
//@ buffer 0: u64 0 2
//@ buffer 1: u64 0xffffffff 0 0xffffffffffffffff 0 i64 5 5 u64 5 7 8 u32 1 0
//@ expect 1: u64 0x2000000ff 0xf00000000 0xfffffff0ffffffff 0x1 i64 -3 5 u64 0x300000000 0x900000000 0xa00000000 u32 5 0
RWByteAddressBuffer several[2] : register(u0);
// Its view follows it to the first free binding.
RWByteAddressBuffer totals;

void add(RWByteAddressBuffer bytes, uint64_t amount) { bytes.InterlockedAdd64(0, amount); }

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint64_t bit = 1ull << (32 + id), before;
    add(totals, 0x40000040);
    totals.InterlockedOr64(8, bit);
    totals.InterlockedAnd64(16, ~bit);
    totals.InterlockedXor64(24, id == 0 ? 1 : 0);
    totals.InterlockedMin64(32, -(int64_t)id);
    totals.InterlockedMax64(40, -1);
    totals.InterlockedMax64(48, (uint64_t)id << 32);
    totals.InterlockedCompareStore64(56, 7, 0x900000000);
    totals.InterlockedAdd(72, 1);
    if (id != 0) return;
    totals.InterlockedCompareExchange64(64, 0x100000008, 1, before);
    CHECK(before == 8);
    totals.InterlockedExchange64(64, 0xa00000000, before);
    CHECK(before == 8);
    several[opaque(1)].InterlockedAdd64(8, bit, before);
    CHECK(before == 2 && several[1].Load(12) == 1);
}
