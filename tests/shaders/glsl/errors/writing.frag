#version 450
layout(location = 0) in vec4 color;
layout(binding = 0) uniform U { float u; };
layout(binding = 1) readonly buffer R { float r; };
layout(binding = 2) buffer W { writeonly float w; float tail[]; } block;
layout(push_constant) uniform P { float p; };
layout(binding = 3, r32f) uniform readonly image2D picture;
const float C = 1.0;
void set(out float x) { x = 1.0; }
void peek(image2D any) {}
void fixed_parameter(const float x) { x = 2.0; } //~ error: it is `const`
void main() {
    vec2 v = vec2(0);
    color.x = 1.0; //~ error: it is an input
    u = 1.0; //~ error: it is a uniform
    r = 1.0; //~ error: it is `readonly`
    p++; //~ error: it is a push constant
    C = 2.0; //~ error: it is a constant
    v.xx = v; //~ error: names a component twice
    (v + v).x = 1.0; //~ error: a value, not a variable
    set(u); //~ error: it is a uniform
    v.x = block.w; //~ error: `writeonly`
    block.w++; //~ error: `writeonly`
    float copy[2] = block.tail; //~ error: without a size cannot be used as a whole
    imageStore(picture, ivec2(0), vec4(0)); //~ error: on a `readonly` image
    peek(picture); //~ error: lacks a memory qualifier
    int local = 0;
    atomicAdd(local, 1); //~ error: only on a buffer or on shared memory
}
