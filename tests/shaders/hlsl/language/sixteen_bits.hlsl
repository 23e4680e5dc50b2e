//@ options: enable_16bit target=vulkan1.2
#include "check.h"

//@ buffer 0: f16 1.5 2.5 u16 0xffff 3
//@ expect 0: f16 1.5 3.75 u16 0 6
struct Narrow { half a; min16float b; uint16_t c; int16_t d; };
[[vk::binding(0)]] RWStructuredBuffer<Narrow> narrow;

[numthreads(1, 1, 1)]
void main() {
    CHECK(sizeof(Narrow) == 8 && sizeof(narrow[0].a * 2.0) == 2 && sizeof(narrow[0].a * 2.0f) == 4);
    narrow[0].b *= narrow[0].a;
    CHECK(countbits(narrow[0].c) == 16 && asuint16(narrow[0].a) == 0x3e00 && asfloat16(uint16_t(0x4000)) == 2);
    CHECK(reversebits(uint16_t(narrow[0].d)) == 0xc000 && firstbithigh(narrow[0].d) == 1);
    CHECK(all(unpack_u8u16(opaque(0xff030280)) == uint4(128, 2, 3, 255)) && sizeof(unpack_u8u16(0)) == 8);
    CHECK(all(unpack_s8s16(opaque(0xff030280)) == int4(-128, 2, 3, -1)) && sizeof(unpack_s8s16(0)) == 8);
    narrow[0].c++;
    narrow[0].d <<= 17;
}
