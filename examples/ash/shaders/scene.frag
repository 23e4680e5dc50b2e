#version 450
#include "scene.h"

layout(set = 0, binding = 1) uniform sampler2D pattern;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec2 surfaceUv;
layout(location = 0) out vec4 color;

const vec3 HAZE = vec3(0.02, 0.025, 0.04);

vec3 shade(Light light, vec3 albedo, vec3 normal, vec3 toEye) {
    vec3 toLight = normalize(light.direction);
    float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
    return light.color * max(dot(normal, toLight), 0.0) * (albedo + object.shininess * highlight);
}

void main() {
    vec3 albedo = object.color * texture(pattern, surfaceUv).rgb;
    vec3 normal = normalize(worldNormal), toEye = normalize(frame.eye - worldPosition);
    vec3 sum = 0.06 * albedo;
    for (int i = 0; i < frame.lights.length(); i++) {
        sum += shade(frame.lights[i], albedo, normal, toEye);
    }
    color = vec4(mix(sum, HAZE, smoothstep(1.5, 5.0, length(worldPosition.xz))), 1.0);
}
