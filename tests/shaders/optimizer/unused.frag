#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// What only dead code names leaves the module.
//@ lacks: OpTypeImage
//@ lacks: OpTypeMatrix
//@ lacks: OpVariable * Private
//@ lacks: OpVariable * Function
//@ count 1: OpLabel
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;
bool debugging = false;
mat4 scratch;
vec4 overlay() { return texture(image, vec2(0)); }
void main() {
    scratch = mat4(2.0);
    color = debugging ? overlay() : vec4(1);
}
