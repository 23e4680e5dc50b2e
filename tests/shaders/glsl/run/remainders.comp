#version 450
//@ has: OpSMod
#include "check.h"
void main() {
    CHECK(-7 % 3 == -1);
    CHECK_EQ(opaque(ivec2(7, 8)) % 3, ivec2(1, 2));
}
