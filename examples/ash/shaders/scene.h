struct Light {
    vec3 direction;
    vec3 color;
};

/// What is the same for every object.
layout(set = 0, binding = 0) uniform Frame {
    mat4 viewProjection;
    vec3 eye;
    Light lights[2];
} frame;

layout(push_constant) uniform Object {
    mat4 model;
    vec3 color;
    float shininess;
} object;
