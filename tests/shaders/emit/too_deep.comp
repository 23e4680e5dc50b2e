#version 450
//@ options: optimize=none
#define FOUR(x) x x x x
layout(binding = 0) buffer Data { bool b; };
void main() { FOUR(FOUR(FOUR(FOUR(FOUR(if (b)))))) b = false; } //~ error: at most 1023 branches and loops
