#version 450
layout(binding = 0) uniform sampler2D a, b;
struct S { float x; };
void main() {
    vec3 v = vec3(1); vec2 w = vec2(1); mat3 m = mat3(1); bvec2 flags = bvec2(true);
    v + w; //~ error: `+` cannot be applied to `vec3` and `vec2`
    m * w; //~ error: `*` cannot be applied to `mat3` and `vec2`
    m + v; //~ error: cannot be applied
    1.5 % 2.0; //~ error: cannot be applied //~ help: mod
    v < v; //~ error: cannot be applied //~ help: lessThan
    1 << 1.0; //~ error: cannot be applied
    1 << ivec2(1); //~ error: cannot be applied
    true + 1; //~ error: cannot be applied
    1 && true; //~ error: cannot be applied
    !flags; //~ error: cannot be applied //~ help: not
    ~1.0; //~ error: cannot be applied
    S(1) + S(2); //~ error: cannot be applied
    a == b; //~ error: cannot be applied
    true ? v : w; //~ error: different types
    true ? a : b; //~ error: cannot choose
    if (1) {} //~ error: expected a `bool`, found `int` //~ help: compare it with zero
    if (flags) {} //~ error: expected a `bool` //~ help: any
    int i = 1.5; //~ error: expected `int`, found `float` //~ help: `int(…)`
    vec2 narrow = v; //~ error: expected `vec2`, found `vec3` //~ help: `.xy`
    i += 1.5; //~ error: cannot be stored in a `int`
    flags++; //~ error: `++` cannot be applied
    v.xg; //~ error: has no component //~ note: cannot mix
    w.z; //~ error: has no component //~ note: only `x` and `y`
    v[3]; //~ error: out of range
    m[-1]; //~ error: out of range
    v[1.0]; //~ error: must be an integer
    i[0]; //~ error: cannot be indexed
    v.length; //~ error: has no component
    4294967296; //~ error: more bits than its type
    1f; //~ error: needs a point
    1.0hf; //~ error: is not enabled
}
