#version 450
//@ options: define=OFFSET=4 'define=TWICE(x)=((x) * 2)'
#include "check.h"
#include "include/shapes.h"
#include "include/shapes.h"
#include "include/guarded.h"

#define APPLY(f, ...) f(__VA_ARGS__)
#define SWAPPED(a, b) b - a
#if OFFSET * 2 > 7 && defined(GL_COMPUTE_SHADER)
#define BRANCH 1
#else
#define BRANCH 2
#endif

void main() {
    CHECK_EQ(scale_int(opaque(OFFSET)), 12);
    CHECK_EQ(scale_vec2(opaque(vec2(1, 2))), vec2(3, 6));
    CHECK_EQ(APPLY(clamp, opaque(9), 0, TWICE(1 + 2)), 6);
    CHECK_EQ(SWAPPED(opaque(1), 5), 4);
    CHECK_EQ(opaque(0xE+1), 15);
    CHECK_EQ(opaque(BRANCH), 1);
    int sp\
lit = __LINE__;
    CHECK_EQ(opaque(split), 24);
}
