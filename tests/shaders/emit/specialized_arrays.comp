#version 450
//@ variant old: target=vulkan1.0
//@ variant new: target=vulkan1.2
//@ spec 0: 3
//@ buffer 0: f32 1 2 3 0*5
//@ expect 0: f32 1 2 3 _ 1 2 3
#include "check.h"
layout(constant_id = 0) const int count = 4;
layout(binding = 0) buffer Data { float source[count]; float target[count]; };
const int table[3] = int[](count, count + 1, 2);
float last(float values[count]) { return values[count - 1]; }
void main() {
    target = source;
    CHECK(last(source) == 3.0);
    CHECK(table[opaque(1)] == 4);
}
