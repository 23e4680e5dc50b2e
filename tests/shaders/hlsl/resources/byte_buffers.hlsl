//@ options: enable_16bit target=vulkan1.2
#include "check.h"

struct Record { uint16_t tag; half weight; float2x2 by_columns; row_major float2x2 by_rows; bool flag; double wide; };
//@ buffer 0: u16 7 f16 1.5 f32 1 2 3 4 1 2 3 4 u32 9 f64 0.25
[[vk::binding(0)]] ByteAddressBuffer source;
//@ buffer 1: 0*12 1 2 3 4 5 f32 1
//@ expect 1: u16 7 f16 1.5 f32 1 2 3 4 1 2 3 4 u32 1 f64 0.25 u32 4 9 0xfffffffb 0x0002ffff 8 f32 2
[[vk::binding(1)]] RWByteAddressBuffer target;

[numthreads(1, 1, 1)]
void main() {
    uint size;
    source.GetDimensions(size);
    CHECK(size == 48 && sizeof(Record) == 48);
    CHECK(source.Load(36) == 9 && source.Load<half>(opaque(2)) == 1.5);
    CHECK_EQ(asfloat(source.Load3(8)), float3(2, 3, 4));
    Record record = source.Load<Record>(opaque(0));
    CHECK(record.tag == 7 && record.by_columns._12 == 3 && record.by_rows._12 == 2 && record.flag && record.wide == 0.25);
    target.Store(0, record);

    uint before;
    float was;
    target.InterlockedAdd(48, 3, before);
    target.InterlockedCompareStore(52, 2, 9);
    target.InterlockedMin(56, opaque(-5) * int(1));
    target.InterlockedMin(60, -1);
    target.Store<uint16_t>(62, 2);
    target.Store(64, 8);
    target.InterlockedCompareExchangeFloatBitwise(68, 1.0, 2.0, was);
    CHECK(before == 1 && was == 1);
}
