#version 450
// Unrolling and inlining make an index negative, in a branch that is not taken then.
//@ buffer 0: 10 20 30
//@ expect 0: 3 20 30
#extension GL_EXT_control_flow_attributes : require
#include "check.h"
layout(binding = 0) buffer B { int words[]; };
int at(int values[2], int index, bool exists) { return exists ? values[index] : 0; }
void main() {
    int start = opaque(0), values[2] = { opaque(3), 4 };
    [[unroll]] for (int i = 0; i < 2; i++) if (start + i > 0) words[i - 1] = values[i - 1];
    CHECK(at(values, -1, start > 0) == 0);
}
