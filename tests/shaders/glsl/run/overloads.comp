#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "check.h"
int which(float x) { return 1; }
int which(double x) { return 2; }
int which(vec2 x) { return 3; }
int width(int x) { return 32; }
int width(int64_t x) { return 64; }
float min(float a, float b, float c) { return min(min(a, b), c); }
float abs(float x) { return 42.0; }
void give(out int x) { x = 7; }
void main() {
    CHECK(which(opaque(1)) == 1);
    CHECK(which(1.0lf) == 2);
    CHECK(which(ivec2(1)) == 3);
    CHECK(which(1.0hf) == 1);
    CHECK(width(int16_t(1)) == 32);
    CHECK(width(1u) == 64);
    CHECK(min(opaque(3.0), 2, 4) == 2.0);
    CHECK(abs(opaque(-1.0)) == 42.0);
    CHECK(abs(opaque(-1)) == 1);
    CHECK(max(opaque(-1), 1u) == 0xffffffffu);
    CHECK_EQ(clamp(opaque(vec2(-1, 5)), 0, 1), vec2(0, 1));
    float converted;
    give(converted);
    CHECK(converted == 7.0);
}
