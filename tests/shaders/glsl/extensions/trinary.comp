#version 450
#extension GL_AMD_shader_trinary_minmax : require
#include "check.h"
//@ lacks: OpExtension "SPV_AMD_*
float sized[mid3(9, 2, 4)];
void main() {
    CHECK(sized.length() == 4);
    ivec4 a = opaque(ivec4(-1, 2, 3, 2)), b = opaque(ivec4(2, -1, 2, 3)), c = opaque(ivec4(3, 3, -1, -1));
    CHECK_EQ(min3(a, b, c), ivec4(-1));
    CHECK_EQ(mid3(a, b, c), ivec4(2));
    CHECK_EQ(mid3(c, a, b), ivec4(2));
    CHECK_EQ(max3(a, b, c), ivec4(3));
    CHECK_EQ(mid3(uvec4(a), uvec4(b), uvec4(c)), uvec4(3));
    CHECK_EQ(mid3(vec4(a), b, vec4(c)), vec4(2));
    int calls = 0;
    CHECK(mid3(++calls, ++calls, ++calls) == 2 && calls == 3);
}
