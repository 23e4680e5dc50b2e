// Those in use come first, and those that are not still get a binding of their own.
//@ options: auto_bind keep_unused default_set=2
//@ variant plain:
//@ variant shifted: shift=b=10 shift=image=1.30
//@ has: %given Binding 1 && %map Binding 0 && %map DescriptorSet 2 && %target DescriptorSet 1
//@[plain] has: %tint Binding 2 && %unused Binding 3 && %target Binding 0
//@[shifted] has: %tint Binding 10 && %unused Binding 2 && %target Binding 30 && %fixed_target Binding 34
//@[plain] has: %fixed_target Binding 4
#version 450
uniform sampler2D unused;
uniform sampler2D map;
layout(binding = 1) uniform sampler2D given;
uniform Tint { vec4 value; } tint;
layout(set = 1, rgba8) uniform image2D target;
layout(set = 1, binding = 4, rgba8) uniform image2D fixed_target;
void main() { imageStore(target, ivec2(0), texture(map, vec2(0)) * tint.value); }
