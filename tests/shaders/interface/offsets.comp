// Offsets need not ascend, a member without one follows the member before it, and `align` applies after `offset`.
//@ has: %Data 0 Offset 64 && %Data 1 Offset 8 && %Data 2 Offset 12 && %Data 3 Offset 32 && %Data 4 Offset 96
//@ has: %Data 5 Offset 100 && %Data 6 Offset 124
#version 450
layout(constant_id = 0) const int N = 3;
layout(binding = 0) buffer Data {
    layout(offset = 64) vec3 high;
    layout(offset = 8) float low;
    float next;
    layout(align = 32) float aligned;
    layout(offset = 84, align = 16) float both;
    float specialized[N * 2];
    float last;
};
void main() { last = 1.0; }
