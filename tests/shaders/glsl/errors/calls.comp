#version 450
layout(binding = 0) uniform sampler2D combined;
layout(binding = 1) uniform texture2D alone;
layout(binding = 2) uniform sampler filtering;
layout(binding = 3) uniform sampler2DMS many;
void pick(float a, int b) {} //~ label: candidate: `pick(float, int)`
void pick(int a, float b) {} //~ label: candidate: `pick(int, float)`
int pick(int a, float b); //~ error: only in its result type
void sample_with(sampler2D s) {}
void again() {}
void again() {} //~ error: already defined
float silent() {} //~ error: never returns
void defaulted(int a = 1) {} //~ error: default value
void open(float a[]) {} //~ error: needs a size
struct S { int a; float b; };
void main() {
    pick(1, 1); //~ error: `pick(int, int)` is ambiguous
    pick(true); //~ error: matches no declaration
    max(vec2(1), vec3(1)); //~ error: `max(vec2, vec3)` matches no declaration //~ note: candidate
    texture(combined, 1.0); //~ error: matches no declaration //~ note: `texture(sampler2D, vec2)`
    texture(alone, vec2(0)); //~ error: matches no declaration //~ note: combine the texture
    texture(many, vec2(0)); //~ error: matches no declaration //~ note: this kind of sampler
    texture(combined, vec2(0), 1.0); //~ error: needs derivatives
    texelFetch(alone, ivec2(0), 0); //~ error: is not enabled //~ help: samplerless
    textureLodOffset(combined, vec2(0), 0.0, ivec2(gl_LocalInvocationID)); //~ error: is not enabled
    textureGather(combined, vec2(0), 4); //~ error: at most 3
    sample_with(sampler2D(alone, filtering)); //~ error: where it is used
    dFdx(1.0); //~ error: needs derivatives
    EmitVertex(); //~ error: not available in compute shaders
    subgroupAdd(1); //~ error: is not enabled //~ help: GL_KHR_shader_subgroup_arithmetic
    vec4(1, 2); //~ error: has 4 components, but 2 are given
    vec2(1, 2, 3); //~ error: has all its components
    mat2(mat2(1), 1); //~ error: the only argument
    S(1); //~ error: has 2 parts, but 1 are given
    float(S(1, 2)); //~ error: there is no constructor `float(S)`
    int[2](1, 2.5); //~ error: expected `int`, found `float`
    return 1; //~ error: cannot return a value
}
