#version 450
layout(set = 0, binding = 1) uniform sampler2D albedo;
layout(location = 0) out vec4 color;

void main() {
    color = texture(albedo, vec2(0));
}
