#version 450
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_bfloat16 : require
#extension GL_KHR_cooperative_matrix : require
layout(location = 0) in fe4m3vec2 varying_in; //~ error: cannot be a `fe4m3vec2`
struct Brain { bfloat16_t value; };
void main() {
    floate4m3_t x = floate4m3_t(1);
    x + x;                           //~ error: `+` cannot be applied
    x == x;                          //~ error: `==` cannot be applied
    x = 1;                           //~ error: expected `floate4m3_t`, found `int`
    bool(x);                         //~ error: cannot be made from an 8-bit float
    floate4m3_t(true);               //~ error: cannot be made from a `bool`
    saturatedConvertEXT(x, vec2(1)); //~ error: matches no declaration
    Brain(x) == Brain(x);            //~ error: `==` cannot be applied
    -coopmat<bfloat16_t, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA>(1); //~ error: `-` cannot be applied
}
