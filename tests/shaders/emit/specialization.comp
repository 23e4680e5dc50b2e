#version 450
//@ spec 0: 2
//@ spec 1: 5
//@ spec 2: 1
//@ spec 3: f32 0.25
//@ has: OpDecorate * BuiltIn WorkgroupSize
//@ has: %doubled = OpSpecConstantOp %int IMul %count %int_2
#include "check.h"
layout(local_size_x_id = 0, local_size_y = 3) in;
layout(constant_id = 1) const int count = 1;
layout(constant_id = 2) const bool flag = false;
layout(constant_id = 3) const float scale = 1.0;
layout(constant_id = 4) const int untouched = -7;
const int doubled = count * 2;
const ivec3 mixed = ivec3(count, doubled, untouched).zyx;
void main() {
    int numbers[doubled];
    CHECK_EQ(gl_WorkGroupSize, uvec3(2, 3, 1));
    CHECK(numbers.length() == 10);
    CHECK_EQ(mixed, ivec3(-7, 10, 5));
    CHECK((flag ? count : 0) == 5);
    CHECK(scale * 2.0 == 0.5);
}
