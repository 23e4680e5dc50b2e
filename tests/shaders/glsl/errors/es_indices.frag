#version 310 es
precision mediump float;
layout(location = 0) flat in int i;
layout(location = 0) out vec4 colors[2];
layout(binding = 0) uniform U { vec4 tint; } blocks[2];
layout(binding = 2) uniform sampler2D pictures[2];
int copy = i; //~ error: is not enabled //~ help: non_constant_global_initializers
void main() {
    colors[i] = vec4(0); //~ error: can only have a constant index
    colors[0] = blocks[i].tint; //~ error: is not enabled //~ help: gpu_shader5
    colors[1] = texture(pictures[i], vec2(0)); //~ error: is not enabled
}
