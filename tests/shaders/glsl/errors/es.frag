#version 310 es
layout(location = 0) out vec4 color; //~ error: `float` has no default precision //~ help: precision highp float
layout(binding = 0) uniform sampler3D volume; //~ error: `sampler3D` has no default precision
layout(binding = 1, rgba8) uniform highp image2D both_ways; //~ error: must be `readonly` or `writeonly`
highp float open[]; //~ error: this array needs a size
lowp bool truth; //~ error: cannot have a precision
precision highp vec2; //~ error: can have a default precision
float sin(int x) { return 0.0; } //~ error: does not allow overloads
void main() {
    float converted = 1; //~ error: expected `float`, found `int`
    vec2 braces = { 1.0, 2.0 }; //~ error: is not enabled
    fma(1.0, 1.0, 1.0); //~ error: is not enabled //~ help: #version 320 es
}
