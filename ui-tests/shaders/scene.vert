#version 450
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec2 inUv;
layout(location = 0) out vec2 uv;
layout(set = 0, binding = 1) uniform Camera { mat4 viewProj; vec3 eye; float exposure; } camera;
layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; } push;
layout(constant_id = 3) const int SAMPLES = 4;
const uint MAX_LIGHTS = 8;

void main() {
    uv = inUv * push.tint.xy * SAMPLES;
    gl_Position = camera.viewProj * vec4(inPosition, 1);
}
