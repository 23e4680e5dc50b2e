#version 450
#include "camera.h"

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec2 inUv;
layout(location = 0) out vec2 uv;

void main() {
    uv = inUv;
    gl_Position = camera.viewProj * vec4(inPosition, 1.0);
}
