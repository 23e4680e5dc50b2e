#version 460
// Much of the grammar in little text: a test compiles every prefix of it.
#extension GL_EXT_control_flow_attributes : require
#include "include/light.h"

precision highp float;
layout(constant_id = 1) const int COUNT = 2;
layout(std430, binding = 0) readonly buffer Lights { mat3 turn; Light all[]; } lights;
layout(binding = 1) uniform sampler2D maps[2];
layout(location = 0) flat in ivec2 cell;
layout(location = 0) out vec4 color;
const float WEIGHTS[] = float[](0.25, 7.5e-1);

float shine(const in Light light, inout float d);

void main() {
    struct Sum { vec3 v; } sum = { vec3(0) };
    float d = 0x10u >> 2;
    [[unroll]] for (int i = 0; i < min(COUNT, lights.all.length()); ++i) {
        sum.v.zx += (lights.turn * vec3(shine(lights.all[i], d))).xy;
        if (d > 9.0 && i != 0) break; else continue;
    }
    switch (cell.x & 3) {
    case 0: discard;
    default: do d *= WEIGHTS[cell.y]; while (bool(d--));
    }
    color = d < 0.0 ? texture(maps[1], sum.v.st) : vec4(sum.v, -d);
}

float shine(const in Light light, inout float d) { return light.power[1] * FALLOFF(d++); }
