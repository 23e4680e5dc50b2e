#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// Nothing is decided by the default of a specialization constant.
//@ spec 0: 3
//@ spec 1: 1
#extension GL_EXT_control_flow_attributes : require
#include "check.h"
layout(constant_id = 0) const int COUNT = 1;
layout(constant_id = 1) const bool ENABLED = false;
int choose(bool condition, int yes, int no) { return condition ? yes : no; }
void main() {
    int sum = 0, factor = COUNT, values[COUNT];
    [[unroll]] for (int i = 0; i < COUNT; i++) values[i] = i + 1;
    [[unroll]] for (int i = 0; i < COUNT; i++) sum += values[i];
    CHECK(sum == 6);
    CHECK(opaque(5) * factor == 15);
    CHECK(choose(ENABLED, 1, 2) == 1);
    switch (factor) { case 1: UNREACHABLE(); }
}
