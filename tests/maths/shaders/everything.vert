#version 450
#extension GL_EXT_scalar_block_layout : require

struct Light { vec3 position; vec4 color; };

layout(binding = 0) uniform Frame {
    mat4 viewProj;
    vec3 eye;
    float time;
    mat3 normals;
    vec2 jitter;
    ivec2 tile;
    vec3 path[2];
    Light lights[2];
    dvec2 origin;
} frame;

// `color` is where a type aligned to 16 bytes cannot be.
layout(binding = 1, scalar) uniform Tight { float scale; vec4 color; mat3 basis; uvec3 counts; } tight;

// Its size is no multiple of 16.
layout(push_constant) uniform Push { mat4 model; float alpha; } push;

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec4 inTangent;
layout(location = 2) in vec2 inUv;

void main() {
    gl_Position = frame.viewProj * push.model * vec4(tight.basis * inPosition, 1.0);
}
