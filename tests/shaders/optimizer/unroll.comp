#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
//@ lacks: Unroll
//@ count 1: DontUnroll
#extension GL_EXT_control_flow_attributes : require
#include "check.h"
int find(int wanted) {
    [[unroll]] for (int i = 0; i < 4; i++) if (i * i == wanted) return i;
    return -1;
}
void main() {
    int sum = 0;
    [[unroll]] for (int i = 0; i < 4; i++) [[unroll]] for (int j = 0; j <= i; j++) sum += opaque(j);
    CHECK(sum == 10);
    [[unroll]] for (int i = 0; i < 8; i++) {
        if (i == opaque(1)) continue;
        if (i == opaque(4)) break;
        sum += i;
    }
    CHECK(sum == 15);
    float weight = 0.0;
    [[unroll]] for (float x = -1.0; x <= 1.0; x += 0.5) weight += x * opaque(x);
    CHECK(weight == 2.5);
    int n = 3;
    [[unroll]] do sum++; while (--n > 0 && sum < opaque(17));
    CHECK(sum == 17 && n == 1);
    [[dont_unroll]] for (int i = 0; i < 2; i++) sum += i;
    CHECK(sum == 18);
    CHECK(find(opaque(9)) == 3 && find(opaque(2)) == -1);
}
