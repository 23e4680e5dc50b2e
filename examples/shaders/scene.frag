#version 450
#include "camera.h"

#ifndef AMBIENT
#define AMBIENT 0.1
#endif

const uint MAX_LIGHTS = 8;
layout(constant_id = 3) const int SAMPLES = 4;

layout(set = 1, binding = 0) uniform sampler2D albedo;
layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; } push;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColor;

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        sum += texture(albedo, uv + dFdx(uv) * float(i) / float(SAMPLES));
    }
    outColor = (sum / float(SAMPLES) * push.tint + AMBIENT) * camera.exposure;
}
