//@ stage vert:
//@ stage frag:
#version 450
#ifdef STAGE_VERT
layout(binding = 0) uniform View { vec4 view; }; //~ label: `View` is a uniform buffer
layout(location = 0) out vec3 normal; //~ label: gives `vec3`
layout(location = 1) out int material;
layout(location = 2) out vec2 uv; //~ label: `uv` is at location 2
layout(location = 3) out float fog;
void main() { normal = view.xyz; material = 0; uv = vec2(0); }
#else
layout(binding = 0) uniform sampler2D map;
//~^ error: binding 0 of set 0 is a uniform buffer in the vertex shader, but a combined image sampler in the fragment
layout(location = 0) in vec4 normal;
//~^ error: the fragment shader reads `vec4` at location 0, but the vertex shader writes `vec3`
layout(location = 1) in float material; //~ error: reads `float` at location 1, but the vertex shader writes `int`
layout(location = 4) in vec2 uv; //~ error: the vertex shader has no output
layout(location = 3) in float fog; //~ warning: the vertex shader never writes `fog`
layout(location = 0) out vec4 color;
void main() { color = texture(map, uv) * normal * material * fog; }
#endif
