//@ options: target=opengl4.5
#version 450
uniform float loose; //~ error: the uniform `loose` has no location
layout(location = 0) uniform vec4 three[3];
layout(location = 2) uniform float inside; //~ error: `inside` at location 2 overlaps `three`
layout(binding = 0) uniform atomic_uint pair[2];
layout(binding = 0, offset = 4) uniform atomic_uint again; //~ error: `again` at offset 4 overlaps `pair`
layout(binding = 0, offset = 10) uniform atomic_uint odd; //~ error: multiple of 4
void main() {}
