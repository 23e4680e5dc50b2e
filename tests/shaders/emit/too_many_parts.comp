#version 450
//@ options: optimize=none
#define FOUR(x) x, x, x, x
#define MANY FOUR(FOUR(FOUR(FOUR(1))))
layout(binding = 0) buffer Data { int n; };
const int table[] = int[](FOUR(FOUR(FOUR(FOUR(MANY))))); //~ error: at most 65532 parts
void main() { n = table[n]; }
