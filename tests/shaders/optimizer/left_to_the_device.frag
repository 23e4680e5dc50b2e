#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// A device's result for these may be far from the exact one, and must not depend on the level.
//@ has: OpFMod
//@ has: Pow
//@ lacks: Sqrt
layout(location = 0) out vec3 color;
void main() {
    float large = 78.233, negative = -1.0, four = 4.0;
    color = vec3(mod(large, 3.14), pow(negative, 0.5), sqrt(four));
}
