#version 450
#extension GL_EXT_nonuniform_qualifier : require

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(set = 1, binding = 0) uniform sampler trilinear;
layout(set = 1, binding = 1) uniform texture2D textures[];
layout(push_constant) uniform Material { uint albedo; } material;

void main() {
    color = texture(sampler2D(textures[material.albedo], trilinear), uv);
}
