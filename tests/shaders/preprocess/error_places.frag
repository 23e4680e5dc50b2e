#version 450
// An error in an argument is at the argument, and one in a replacement is where the macro is used.
#include "include/faulty.h"
#define ADD(a, b) a + b
#define SWAPPED(a, b) b + a
#define BROKEN (1.0 + missing_in_macro)

void main() {
    float a = ADD(1.0,
                  missing_in_argument);        //~ error: `missing_in_argument`
    float b = BROKEN;                          //~ error: `missing_in_macro`
    vec2 c = SWAPPED(vec2(1), vec3(1));        //~ error: vec3
    float d = 1.0 @;                           //~ error: unexpected character `@`
#line 120
    float e = missing_after_line;              //@ error 120: `missing_after_line`
}
