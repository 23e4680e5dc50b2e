// One struct under each of GLSL's rules.
//@ options: target=vulkan1.2
//@ variant std140: define=RULES=std140
//@ variant std430: define=RULES=std430
//@ variant scalar: define=RULES=scalar
//@[std140] has: %Data 1 Offset 16 && %Data 2 Offset 32 && %Data 3 Offset 48 && %Data 4 Offset 96 && %Data 5 Offset 128
//@[std430] has: %Data 1 Offset 8 && %Data 2 Offset 24 && %Data 3 Offset 32 && %Data 4 Offset 80 && %Data 5 Offset 88
//@[scalar] has: %Data 1 Offset 8 && %Data 2 Offset 20 && %Data 3 Offset 24 && %Data 4 Offset 60 && %Data 5 Offset 68
//@[scalar] has: %Data 3 MatrixStride 12
#version 450
#extension GL_EXT_scalar_block_layout : require
struct Short { double wide; float narrow; };
layout(RULES, binding = 0) buffer Data {
    float first;
    Short inner;
    float after;
    mat3 turn;
    float pair[2];
    bool last;
} data;
void main() { data.last = true; }
