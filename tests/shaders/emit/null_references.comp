#version 450
//@ options: target=vulkan1.2
//@ lacks: OpConstantNull
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_null_initializer : require
#include "check.h"
layout(buffer_reference) buffer Node { int value; };
struct Holder { Node nodes[2]; int count; };
Holder global = {};
void main() {
    Holder local = {};
    CHECK_EQ(uvec2(global.nodes[opaque(1)]), uvec2(0));
    CHECK_EQ(uvec2(local.nodes[0]), uvec2(global.count));
}
