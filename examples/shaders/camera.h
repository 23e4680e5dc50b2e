/// Where the scene is seen from.
layout(set = 0, binding = 1) uniform Camera {
    mat4 viewProj;
    vec3 eye;
    float exposure;
} camera;
