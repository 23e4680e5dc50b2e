// Optimised, the index is a constant.
//@ has: OpAccessChain
#version 450
layout(binding = 0) buffer Data { int first; int values[4]; };

void main() {
    int before = -1;
    if (first <= before) values[before] = 1;
}
