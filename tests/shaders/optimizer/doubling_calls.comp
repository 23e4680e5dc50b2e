#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// Each function calls the one before twice. Inlining stops at its limit, and the rest stay calls.
//@ has: OpFunctionCall
layout(binding = 0) buffer B { uint word; };
#define TWICE(name, inner) uint name(uint x) { return inner(inner(x) + 1u); }
#define FOUR(name, inner) TWICE(name##a, inner) TWICE(name##b, name##a) TWICE(name##c, name##b) TWICE(name, name##c)
uint f0(uint x) { return x * x; }
FOUR(f1, f0) FOUR(f2, f1) FOUR(f3, f2) FOUR(f4, f3) FOUR(f5, f4)
FOUR(f6, f5) FOUR(f7, f6) FOUR(f8, f7) FOUR(f9, f8) FOUR(f10, f9)
void main() { word = f10(word); }
