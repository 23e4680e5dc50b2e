#version 450
//@ spec 0: 3
//@ spec 1: f32 0.5
//@ spec 2: 2
#include "check.h"
layout(local_size_x_id = 2) in;
layout(constant_id = 0) const int COUNT = 1;
layout(constant_id = 1) const float SCALE = 1.0;
const uint DOUBLED = uint(COUNT) * 2u;
const float SQUARED = SCALE * SCALE;
const ivec2 BOTH = ivec2(COUNT, -COUNT);
shared float tile[gl_WorkGroupSize.x];
void main() {
    int values[DOUBLED];
    CHECK(values.length() == 6 && tile.length() == 2);
    CHECK(SQUARED == 0.25 && BOTH.y == -3);
    CHECK((COUNT > 2 ? 10 : 20) == 10);
}
