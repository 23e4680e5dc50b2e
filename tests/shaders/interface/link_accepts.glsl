// What Vulkan takes: other names, a wider output, a matrix read as its columns, an input that is not read, one
// binding seen through two blocks, and a push block for each stage.
//@ stage vert:
//@ stage frag:
#version 450
#ifdef STAGE_VERT
layout(binding = 0) uniform View { mat2 view; };
layout(binding = 1) uniform sampler2D heights;
layout(push_constant) uniform Place { vec4 place; };
layout(location = 0) out vec4 wide;
layout(location = 1) out mat2 turn;
layout(location = 5) out float spare;
void main() { wide = textureLod(heights, place.xy, 0); turn = view; }
#else
layout(binding = 0) uniform Light { layout(offset = 32) vec4 light; };
layout(binding = 1) uniform texture2D image;
layout(binding = 2) uniform sampler filtering;
layout(push_constant) uniform Tint { layout(offset = 16) vec4 tint; };
layout(location = 0) in vec3 narrow;
layout(location = 2) in vec2 column;
layout(location = 7) in vec2 unread;
layout(location = 0) out vec4 color;
void main() { color = light * tint * texture(sampler2D(image, filtering), narrow.xy + column); }
#endif
