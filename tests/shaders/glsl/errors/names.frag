#version 450
layout(binding = 0) uniform Camera { mat4 view; float exposure; } camera;
struct Light { vec3 position; };
float twice; //~ label: first declared here
int twice; //~ error: `twice` is already declared
float gl_mine; //~ error: cannot be declared
void main() {
    float brightness = 1.0;
    float a = brightnes; //~ error: `brightnes` is not declared //~ help: did you mean `brightness`?
    float b = camera.exposur; //~ error: has no member `exposur` //~ help: `exposure`
    float c = camera.zzz; //~ error: has no member //~ help: its members are `view`, `exposure`
    Ligth l; //~ error: there is no type called `Ligth` //~ help: `Light`
    float d = normalise(1.0); //~ error: no function called //~ help: `normalize`
    float e = lerp(0.0, 1.0, 0.5); //~ error: no function called //~ help: `mix`
    float f = Light; //~ error: is a type
    float g = Camera.exposure; //~ error: the name of a block
    brightness(); //~ error: is not a function here
    int64_t h; //~ error: `int64_t` is not enabled //~ help: #extension GL_EXT_shader_explicit_arithmetic_types_int64
    gl_FragColor = vec4(1); //~ error: is not declared //~ help: declare an output
    gl_Position = vec4(1); //~ error: not available in fragment shaders
    uint i = gl_SubgroupSize; //~ error: is not enabled //~ help: GL_KHR_shader_subgroup_basic
    for (int k = 0; k < 2; k++) { int k; } //~ error: already declared
    // What failed to be declared gives no further errors.
    l.position = vec3(h);
}
