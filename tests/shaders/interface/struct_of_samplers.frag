// Without `relaxed` too, as it holds no data.
//@ has: OpName $a "maps.albedo" && OpDecorate $a Binding 4 && OpName $n "maps.normal" && OpDecorate $n Binding 5
#version 450
struct Maps { sampler2D albedo; sampler2D normal; };
layout(binding = 4) uniform Maps maps;
layout(location = 0) out vec4 color;
void main() { color = texture(maps.albedo, vec2(0)) + texture(maps.normal, vec2(0)); }
