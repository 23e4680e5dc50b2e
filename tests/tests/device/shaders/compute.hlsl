RWStructuredBuffer<int4> results : register(u0);

#ifdef COMP_WORKGROUPS
groupshared uint sums[16];

[numthreads(4, 2, 2)]
void comp_workgroups(uint own : SV_GroupIndex, uint3 global : SV_DispatchThreadID, uint3 group : SV_GroupID,
                     uint3 local : SV_GroupThreadID) {
    sums[own] = own * own + group.x;
    for (uint reach = 1; reach < 16; reach *= 2) {
        GroupMemoryBarrierWithGroupSync();
        uint before = 0;
        if (own >= reach) before = sums[own - reach];
        GroupMemoryBarrierWithGroupSync();
        sums[own] += before;
    }
    uint count, stride;
    results.GetDimensions(count, stride);
    const uint3 DIGITS = { 100, 10, 1 };
    results[global.x + 12 * (global.y + 4 * global.z)] = int4(dot(group, DIGITS), dot(local, DIGITS), count, sums[own]);
}
#endif

#ifdef COMP_SPECIALIZATION
[[vk::constant_id(0)]] const int COUNT = 1;
[[vk::constant_id(1)]] const bool FLIP = false;
[[vk::constant_id(2)]] const float SCALE = 1.0;
[[vk::constant_id(3)]] const uint KEPT = 9;
static const int TWICE = FLIP ? -2 * COUNT : 2 * COUNT;

[numthreads(1, 1, 1)]
void comp_specialization() {
    results[0] = int4(TWICE, COUNT * COUNT * SCALE, KEPT % 4, COUNT << 2);
}
#endif

#ifdef COMP_ADDRESSES
struct Push { uint64_t head; uint64_t words; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void comp_addresses() {
    int sum = 0, count = 0;
    for (uint64_t node = push.head; node != push.words; node = vk::RawBufferLoad<uint64_t>(node, 8)) {
        int value = vk::RawBufferLoad<int>(node + 8);
        sum = 10 * sum + value * int(vk::RawBufferLoad<float3>(node + 12).z);
        vk::RawBufferStore<int>(push.words + 4 * count++, value);
    }
    vk::RawBufferStore<int>(push.words + 4 * count, -1);
    results[0] = int4(sum, count, vk::RawBufferLoad<int>(push.head + 8), 0);
}
#endif

#ifdef COMP_DESCRIPTOR_ARRAYS
struct Scale { int factor; };
ByteAddressBuffer tables[] : register(t1);
ConstantBuffer<Scale> scales[4] : register(b2);
Texture2D images[] : register(t3);
SamplerState nearest : register(s4);

[numthreads(8, 1, 1)]
void comp_descriptor_arrays(uint own : SV_GroupIndex) {
    uint which = own * 3 % 4, bytes;
    ByteAddressBuffer table = tables[NonUniformResourceIndex(which)];
    tables[3].GetDimensions(bytes);
    float texel = images[NonUniformResourceIndex(which)].SampleLevel(nearest, 0.5, 0).x;
    results[own] = int4(table.Load(4 * own), bytes / 4, scales[NonUniformResourceIndex(which)].factor, texel);
}
#endif
