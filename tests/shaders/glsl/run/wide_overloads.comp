#version 450
#extension GL_ARB_gpu_shader_int64 : require
#include "check.h"
int sign_of(int64_t x) { return -1; }
int sign_of(uint64_t x) { return 1; }
int kind(int64_t x) { return 1; }
int kind(double x) { return 2; }
void main() {
    CHECK(sign_of(opaque(1u)) == 1);
    CHECK(kind(opaque(1u)) == 2);
    CHECK(kind(opaque(1)) == 1);
}
