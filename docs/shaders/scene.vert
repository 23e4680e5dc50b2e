#version 450

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec2 inUv;
layout(location = 0) out vec2 uv;

layout(set = 0, binding = 1) uniform Camera { mat4 viewProj; vec3 eye; float exposure; } camera;

void main() {
    uv = inUv;
    gl_Position = camera.viewProj * vec4(inPosition, 1.0);
}
