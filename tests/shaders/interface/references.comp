// A block may point to itself, and a reference takes eight bytes.
//@ options: target=vulkan1.2
//@ push: &1
//@ buffer 1: 7 _ &2
//@ buffer 2: 9 _ &1
#version 450
#extension GL_EXT_buffer_reference : require
#include "check.h"
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { uint value; Node next; };
layout(push_constant) uniform Push { Node head; };
void main() {
    CHECK_EQ(head.next.value, 9u);
    CHECK_EQ(head.next.next.value, 7u);
}
