#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "check.h"
void main() {
    uint64_t wide = opaque(0x00f0000000000100ul);
    CHECK(bitCount(wide) == 5);
    CHECK(findLSB(wide) == 8 && findLSB(wide >> 20 << 20) == 52 && findLSB(opaque(0ul)) == -1);
    CHECK(findMSB(wide) == 55 && findMSB(opaque(5ul)) == 2 && findMSB(opaque(0ul)) == -1);
    CHECK(findMSB(opaque(-1l)) == -1 && findMSB(opaque(-0x100000001l)) == 32);
    CHECK(bitfieldReverse(wide) == 0x0080000000000f00ul);
    CHECK(bitfieldExtract(wide, 52, 4) == 15ul && bitfieldExtract(int64_t(wide), 52, 4) == -1l);
    CHECK(bitfieldExtract(wide, 0, opaque(64)) == wide && bitfieldExtract(int64_t(wide), 8, opaque(0)) == 0l);
    CHECK(bitfieldInsert(wide, 0xabul, 28, 8) == 0x00f0000ab0000100ul);
    CHECK_EQ(bitfieldInsert(u64vec2(wide, 0), u64vec2(1, 3), 63, 1), u64vec2(wide | 1ul << 63, 1ul << 63));

    int8_t byte = opaque(int8_t(-126));
    CHECK(bitCount(byte) == 2 && findLSB(byte) == 1 && findMSB(byte) == 6);
    CHECK(bitfieldReverse(byte) == 0x41);
    CHECK(bitfieldExtract(byte, 6, 2) == -2 && bitfieldExtract(uint8_t(byte), int8_t(6), int8_t(2)) == 2);
    CHECK_EQ(bitfieldInsert(opaque(u16vec2(0, 0xffff)), u16vec2(5), 4s, 4s), u16vec2(0x50, 0xff5f));
    int8_t narrow = bitfieldExtract(byte, int8_t(6), int8_t(2));
    CHECK(narrow == -2);
    // With `int` positions the value is promoted, so a field may lie above its own bits.
    CHECK(bitfieldInsert(opaque(1us), 3us, 16, 2) == 0x30001);
    CHECK(findLSB(opaque(0us)) == -1);
}
