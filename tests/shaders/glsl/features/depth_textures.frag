#version 460
//@ options: target=vulkan1.2
//@ stage vert: debug=source
//@ stage frag:
//@ has frag: $depth = OpTypeImage %float 2D 1 && $pointer = OpTypePointer UniformConstant $depth && %shadows = OpVariable $pointer
//@ has frag: $plain = OpTypeImage %float 2D 0 && $pointer = OpTypePointer UniformConstant $plain && %passed = OpVariable $pointer && %colours = OpVariable $pointer
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform texture2D shadows;
layout(binding = 1) uniform texture2D passed;
layout(binding = 2) uniform texture2D colours;
layout(binding = 3) uniform samplerShadow comparing;
layout(binding = 4) uniform sampler nearest;

#ifdef STAGE_VERT
void main() { gl_Position = texture(sampler2D(shadows, nearest), vec2(0)); }
#else
layout(location = 0) out vec4 color;

vec4 corner(texture2D image) { return texelFetch(image, ivec2(0), 0); }

void main() {
    vec3 at = gl_FragCoord.xyz;
    color = vec4(texture(sampler2DShadow(shadows, comparing), at));
    color += texture(sampler2D(shadows, nearest), at.xy) + texelFetch(shadows, ivec2(at), 0);
    color += texture(sampler2D(nonuniformEXT(shadows), nearest), at.xy += 1.0);
    color.xy += textureSize(sampler2D(shadows, nearest), 0) + textureSize(sampler2DShadow(shadows, comparing), 0);
    color += texture(sampler2DShadow(passed, comparing), at) + corner(passed);
    color += texture(sampler2D(colours, nearest), at.xy) + texture(sampler2DShadow(colours, comparing), at);
}
#endif
