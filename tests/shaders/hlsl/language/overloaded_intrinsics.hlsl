#include "check.h"
float fmod(float a, float b) { return 100; }
float2 pow(float2 a, float b) { return 200; }
int max(int a, int b) { return 300; }
int min(int a, uint b) { return 400; }

[numthreads(1, 1, 1)]
void main() {
    float five = opaque(5.0);
    CHECK(fmod(five, 2) == 100);
    CHECK(pow(opaque(float2(2, 2)), 2).x == 200);
    CHECK(max(opaque(1), 2) == 300);
    // These would lose something on the way to the shader's own.
    CHECK(max(opaque(1), 2.5) == 2.5);
    CHECK(max(opaque(1.5), 1) == 1.5);
    CHECK(min(opaque(1), -1) == -1);
}
