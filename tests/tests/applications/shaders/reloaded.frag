#version 450
#include "tint.h"
layout(set = 0, binding = 2) uniform Look { vec3 color; float opacity; } look;
layout(binding = 5) uniform Idle { float x; } idle;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
#ifdef TINT
    pixel = vec4(look.color * TINT * uv.x, look.opacity);
#endif
}
