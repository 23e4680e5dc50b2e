#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 64, local_size_x_id = 0) in;
layout(constant_id = 1) const int STEPS = 1;
layout(constant_id = 2) const float GRAVITY = -9.75;

struct Particle {
    vec3 position;
    float drag;
    vec3 velocity;
};

layout(buffer_reference) buffer Particles { Particle at[]; };

layout(push_constant) uniform Push {
    Particles particles;
    uint count;
    float timeStep;
} push;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= push.count) return;
    Particle particle = push.particles.at[index];
    for (int i = 0; i < STEPS; i++) {
        particle.velocity += push.timeStep * (vec3(0.0, GRAVITY, 0.0) - particle.drag * particle.velocity);
        particle.position += push.timeStep * particle.velocity;
    }
    push.particles.at[index] = particle;
}
