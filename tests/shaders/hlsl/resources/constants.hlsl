#include "check.h"

//@ uniform 0: f32 1 2 3 4 _*4 5 6 _ i32 7
cbuffer Placed : register(b0) {
    float4 first : packoffset(c0);
    int last : packoffset(c2.w);
    float2 middle : packoffset(c2);
};
//@ uniform 1: 8 _*3 9 _*3
//@ uniform 1: 10 _*3 11 _*3
struct Pair { uint values[2]; };
ConstantBuffer<Pair> pairs[2] : register(b1);
//@ buffer 2: 12 13
tbuffer Fetched : register(t2) { uint fetched[2]; };
//@ buffer 4: f32 1 2 3 4 u32 5 6
struct Table { float3 color; float alpha; uint counts[2]; };
TextureBuffer<Table> table : register(t4);
//@ options: globals_binding=0.3
//@ uniform 3: 14 1
bool enabled;
uint loose : register(c0);
//@ push: 15 f32 16
struct Push { uint count; float scale; };
[[vk::push_constant]] Push push;
//@ spec 4: 17
[[vk::constant_id(4)]] const uint SPECIAL = 1;
static const uint DERIVED = SPECIAL * 2;

uint second(ConstantBuffer<Pair> pair) { return pair.values[1]; }

[numthreads(1, 1, 1)]
void main() {
    CHECK(first.w == 4 && middle.y == 6 && last == 7);
    CHECK(pairs[0].values[opaque(1)] == 9 && second(pairs[1]) == 11);
    CHECK(fetched[1] == 13 && loose == 14 && enabled);
    CHECK(table.color.z == 3 && table.alpha == 4 && table.counts[opaque(1)] == 6);
    Push copy = push;
    CHECK(push.count == 15 && copy.scale == 16 && DERIVED == 34);
}
