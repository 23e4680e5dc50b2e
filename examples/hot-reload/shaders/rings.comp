#version 450

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) uniform writeonly image2D canvas;
layout(push_constant) uniform Rings { vec2 centre; float spacing; };

void main() {
    float wave = 0.5 + 0.5 * cos(6.2832 * distance(vec2(gl_GlobalInvocationID.xy), centre) / spacing);
    imageStore(canvas, ivec2(gl_GlobalInvocationID.xy), vec4(wave * vec3(1.0, 0.4, 0.1), 1.0));
}
