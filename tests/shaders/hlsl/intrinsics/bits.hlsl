#include "check.h"

[numthreads(1, 1, 1)]
void main() {
    CHECK(asuint(opaque(1.0)) == 0x3f800000 && asfloat(opaque(0xc0000000)) == -2 && asint(opaque(-0.0f) * 1) <= 0);
    CHECK_EQ(asuint(opaque(float2x2(0, 1, 2, 0)))[1], uint2(0x40000000, 0));
    uint low, high;
    asuint(opaque(1.5L), low, high);
    CHECK(low == 0 && high == 0x3ff80000 && asdouble(low, high) == 1.5);
    CHECK(f32tof16(opaque(1.5)) == 0x3e00);
    CHECK_EQ(f16tof32(opaque(uint2(0xffff3c00, 0xc000))), float2(1, -2));

    uint word = opaque(0x00f00100u);
    CHECK(countbits(word) == 5 && firstbitlow(word) == 8 && firstbithigh(word) == 23 && reversebits(word) == 0x00800f00);
    CHECK(firstbithigh(opaque(-8)) == 2 && firstbitlow(opaque(0u)) == 0xffffffff);
    uint64_t wide = (uint64_t)word << 20;
    CHECK(countbits(wide) == 5 && firstbitlow(wide) == 28 && firstbithigh(wide) == 43 && firstbitlow(wide << 8) == 36);
    CHECK(firstbithigh((uint64_t)word) == 23 && firstbithigh(wide - wide) == 0xffffffff && firstbithigh(opaque(-8ll)) == 2);
    CHECK(reversebits(opaque(6ull)) == 0x6000000000000000);

    CHECK_EQ(unpack_u8u32(opaque(0xff030201)), uint4(1, 2, 3, 255));
    CHECK_EQ(unpack_s8s32(opaque(0xff030280)), int4(-128, 2, 3, -1));
    int4 bytes = opaque(int4(1, -2, 300, -300));
    CHECK(pack_s8(bytes) == 0xd42cfe01 && pack_clamp_s8(bytes) == 0x807ffe01 && pack_clamp_u8(bytes) == 0x00ff0001);
    CHECK(pack_u8((uint4)bytes) == 0xd42cfe01);
    CHECK(dot4add_u8packed(opaque(0xff000102), 0x02000304, 1) == 522 && dot4add_i8packed(opaque(0xff000102), 0x02000304, 1) == 10);
    CHECK_EQ(msad4(opaque(0x00000503), uint2(0x04030201, 0x08070605), 10), uint4(15, 13, 11, 11));
    CHECK_EQ(AddUint64(opaque(uint2(0xffffffff, 1)), uint2(2, 3)), uint2(1, 5));
    CHECK_EQ(D3DCOLORtoUBYTE4(opaque(float4(1, 0.5, 0, 1))), int4(0, 127, 255, 255));
}
