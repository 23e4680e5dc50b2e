// Several variables may read one descriptor, but it has only one kind.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D image;
layout(binding = 0) uniform sampler filtering;
layout(binding = 1) buffer Floats { float f; };
layout(binding = 1) buffer Words { uint u; };
layout(binding = 1) uniform Unused { float unused; };
layout(binding = 2) uniform sampler2D map;
layout(binding = 2) uniform Tint { vec4 tint; }; //~ warning: `map` and `Tint` are both at binding 2 of set 0
// A heap of mutable descriptors.
layout(binding = 3) uniform sampler2D maps[];
layout(binding = 3) buffer Colors { vec4 value; } colors[];
layout(location = 0) out vec4 color;
void main() {
    color = texture(sampler2D(image, filtering), vec2(f)) + texture(map, vec2(0)) * tint;
    color += texture(maps[u], vec2(0)) + colors[u].value;
}
