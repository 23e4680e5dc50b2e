// The order reaches matrices in nested structs, and one struct may be held under both.
//@ buffer 0: f32 1 2 3 4  1 2 3 4
#version 450
#include "check.h"
struct Inner { mat2 m; };
struct Outer { Inner inner[1]; };
layout(std430, row_major, binding = 0) buffer Data {
    Outer rows;
    layout(column_major) Outer columns;
};
void main() {
    CHECK_EQ(rows.inner[0].m[0], vec2(1, 3));
    CHECK_EQ(columns.inner[0].m[0], vec2(1, 2));
    Outer copy = rows;
    CHECK_EQ(copy.inner[0].m, transpose(columns.inner[0].m));
}
