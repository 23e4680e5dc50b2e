#version 450
//@ variant old: target=vulkan1.0
//@ variant new: target=vulkan1.2
//@ uniform 0: 7 _*3 f32 1.5 _*3 2.5 _*3
//@ buffer 1: 0*3
//@ buffer 2: 3 0*69 9 0*140
//@ expect 1: 1 f32 1.5 2.5
//@ expect 2: 3 0*69 9 0*69 1 0*69 1
#include "check.h"
struct Small { bool flag; float values[2]; };
struct Large { bool flags[70]; };
layout(binding = 0, std140) uniform Source { Small source; };
layout(binding = 1, std430) buffer Target { Small target; };
layout(binding = 2, std430) buffer Both { Large first; Large second; Large third; bool last; };
void main() {
    Small small = source;
    CHECK(small.flag && small.values[1] == 2.5);
    target = small;
    CHECK(target == source);
    Large large = first;
    CHECK(large.flags[0] && !large.flags[69]);
    third = large;
    last = third == second;
}
