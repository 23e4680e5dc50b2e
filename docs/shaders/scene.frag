#version 450

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColor;

layout(set = 1, binding = 0) uniform sampler2D albedo;
layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; } push;
layout(constant_id = 3) const int SAMPLES = 4;

void main() {
    outColor = texture(albedo, uv) * push.tint / float(SAMPLES);
}
