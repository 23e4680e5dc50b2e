#version 450
#extension GL_EXT_nonuniform_qualifier : require
//@ has: OpCapability RuntimeDescriptorArray && OpTypeRuntimeArray
layout(binding = 0) uniform sampler2D textures[];
layout(location = 0) out vec4 color;
void main() { color = texture(textures[nonuniformEXT(1)], vec2(0)); }
