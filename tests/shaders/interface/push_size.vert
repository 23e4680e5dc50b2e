//@ variant fits: define=COUNT=7
//@ variant large: define=COUNT=8
//@ variant newer: define=COUNT=15 target=vulkan1.4
#version 450
layout(push_constant) uniform Push { layout(offset = 16) vec4 values[COUNT]; } push; //~[large] warning: end at byte 144, but `vulkan1.1` guarantees only 128
void main() { gl_Position = push.values[0]; }
