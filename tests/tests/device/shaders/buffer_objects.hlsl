// What hlsl.rs binds.

struct Item { int number; float3 place; };

ByteAddressBuffer counting : register(t0, space1);
RWByteAddressBuffer scratch : register(u1, space1);
[[vk::counter_binding(3)]] RWStructuredBuffer<int> counted : register(u2, space1);
[[vk::counter_binding(3)]] AppendStructuredBuffer<int> appended : register(u2, space1);
[[vk::counter_binding(3)]] ConsumeStructuredBuffer<int> consumed : register(u2, space1);

cbuffer Packed : register(b4, space1) {
    uint2 late : packoffset(c2.z);
    uint spaced[2] : packoffset(c0);
};

uint first_word(ByteAddressBuffer buffer, uint word) { return buffer.Load(4 * word); }
