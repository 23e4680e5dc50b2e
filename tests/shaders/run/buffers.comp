#version 450
#extension GL_EXT_buffer_reference : require
// Each way in which the host hands data to a compute shader.
//@ dispatch: 2
//@ buffer 0: i32 1 -2 3 -4 f32 0*4
//@ uniform 1.2: f32 0.5 _*3 1 2 3 4
//@ buffer 5: 700
//@ push: &5 i32 10 _
//@ spec 7: i32 3
//@ expect 0: i32 13 4 19 -2 f32 0.5 1 ~1.5 2
#include "check.h"

layout(local_size_x = 2) in;
layout(binding = 0) buffer Data { int numbers[4]; float scaled[]; };
layout(set = 1, binding = 2) uniform Scale { float factor; vec4 values; };
layout(buffer_reference) buffer Far { uint value; };
layout(push_constant) uniform Push { Far far; int bias; };
layout(constant_id = 7) const int TIMES = 1;

void main() {
    uint i = gl_GlobalInvocationID.x;
    numbers[i] = numbers[i] * TIMES + bias;
    scaled[i] = values[i] * factor;
    CHECK_EQ(scaled.length(), 4);
    CHECK_EQ(far.value, opaque(700u));
    CHECK_NEAR(sqrt(opaque(2.0)), 1.41421);
    if (i > 3u) UNREACHABLE();
}
