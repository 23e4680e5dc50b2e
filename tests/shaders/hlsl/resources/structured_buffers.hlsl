#include "check.h"

struct Item { float3 position; bool is_live; };
//@ buffer 0: f32 1 2 3 u32 7 f32 4 5 6 u32 0
[[vk::binding(0)]] StructuredBuffer<Item> items;
//@ buffer 1: 0*4
//@ expect 1: 0 11 0 0
//@ buffer 2: 1
//@ expect 2: 1
[[vk::binding(1), vk::counter_binding(2)]] RWStructuredBuffer<uint> counted;
//@ buffer 3: 0*3
//@ expect 3: 0 20 30
//@ buffer 4: 1
//@ expect 4: 3
[[vk::binding(3), vk::counter_binding(4)]] AppendStructuredBuffer<uint> appended;
//@ buffer 5: 30 20 10
//@ buffer 6: 2
//@ expect 6: 0
[[vk::binding(5), vk::counter_binding(6)]] ConsumeStructuredBuffer<uint> consumed;

void move_one(ConsumeStructuredBuffer<uint> from, AppendStructuredBuffer<uint> to) { to.Append(from.Consume()); }

[numthreads(1, 1, 1)]
void main() {
    uint count, stride;
    items.GetDimensions(count, stride);
    CHECK(count == 2 && stride == 16);
    CHECK(items[0].is_live == true && !items.Load(1).is_live && items[opaque(1)].position.y == 5);
    StructuredBuffer<Item> local = items;
    CHECK(local[0].is_live && local[1].position.z == 6);
    counted[counted.IncrementCounter()] = 11;
    CHECK(counted.DecrementCounter() == 1);
    move_one(consumed, appended);
    move_one(consumed, appended);
}
