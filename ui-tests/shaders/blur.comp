#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Pixels { vec4 values[]; } pixels;

void main() {
    pixels.values[gl_GlobalInvocationID.x] *= 0.5;
}
