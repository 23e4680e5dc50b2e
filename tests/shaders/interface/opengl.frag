// Each element takes a location and a binding of its own, and a matrix takes one location.
//@ options: target=opengl4.5 auto_bind
//@ has: %turn Location 0 && %lights Location 2 && %maps Location 8 && %last Location 11
//@ has: %maps Binding 0 && %last Binding 3
//@ has: %hits Offset 8 && %misses Offset 16
#version 450
struct Light { vec3 color; float range[2]; };
uniform mat4 turn;
layout(location = 1) uniform float given;
uniform Light lights[2];
uniform sampler2D maps[3];
uniform sampler2D last;
layout(binding = 0, offset = 8) uniform atomic_uint hits[2];
layout(binding = 0) uniform atomic_uint misses;
out vec4 color;
void main() {
    color = turn * texture(maps[1], lights[1].color.xy) + texture(last, vec2(given));
    color.a = atomicCounter(hits[1]) + atomicCounter(misses);
}
