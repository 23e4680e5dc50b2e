#version 450
#include "check.h"
struct Pair { vec2 a; int b[2]; };
int count = 0;
int next() { return ++count; }
const mat2 TURN = { { 0, 1 }, vec2(-1, 0) };
float started = opaque(2.0) * 2.0;
void main() {
    vec4 v = opaque(vec4(1, 2, 3, 4));
    CHECK_EQ(vec3(v), vec3(1, 2, 3));
    CHECK(float(v) == 1.0);
    CHECK_EQ(ivec3(9, v), ivec3(9, 1, 2));
    CHECK_EQ(mat2(v)[1], vec2(3, 4));
    CHECK_EQ(vec3(mat2(v)), vec3(1, 2, 3));
    CHECK_EQ(mat2x3(v, v.wz)[1], vec3(4, 4, 3));
    CHECK_EQ(mat3(mat2(v)), mat3(1, 2, 0, 3, 4, 0, 0, 0, 1));
    CHECK_EQ(mat3x2(v.y), mat3x2(2, 0, 0, 2, 0, 0));
    CHECK_EQ(mat2(mat4(v, v.yzwx, v, v)), mat2(1, 2, 2, 3));
    CHECK_EQ(bvec2(v.x, 0), bvec2(true, false));
    CHECK_EQ(mat2(next(), vec2(next(), next()), next()), mat2(1, 2, 3, 4));
    CHECK_EQ(TURN * v.xy, vec2(-2, 1));
    Pair p = { v.zw, { 5, next() } };
    CHECK(p == Pair(vec2(3, 4), int[](5, 5)));
    float grid[][] = { { 1, 2, 3 }, { v.w, 5, 6 } };
    CHECK(grid.length() == 2 && grid[0].length() == 3 && grid[1][0] == 4.0);
    CHECK(started == 4.0);
}
