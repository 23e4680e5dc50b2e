#version 450
layout(location = 0) out vec2 uv;
layout(binding = 0) uniform Camera { mat4 viewProj; } camera;

void main() {
    uv = vec2(0);
    gl_Position = camera.viewProj[0];
}
