#version 450
//@ variant dropped:
//@ variant kept: keep_unused
//@[dropped] lacks: %unused_image
//@[dropped] lacks: %unused_push
//@[dropped] lacks: %unused_input
//@[dropped] lacks: SpecId 3
//@[dropped] count 1: OpCapability
//@[kept] has: OpDecorate %unused_image Binding 1
//@[kept] has: %unused_push = OpVariable * PushConstant
//@[kept] has: OpDecorate %unused_constant SpecId 3
//@[kept] has: OpCapability Image1D
//@[kept] has: OpCapability Float64
//@ has: OpEntryPoint * %unwritten
//@ lacks: %unused_private
//@ lacks: %uncalled
layout(binding = 0) uniform sampler2D used_image;
layout(binding = 1, rgba8) uniform image1D unused_image;
layout(push_constant) uniform Push { double d; } unused_push;
layout(constant_id = 3) const int unused_constant = 1;
layout(location = 0) in vec4 unused_input;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 unwritten;
float unused_private;
double uncalled() { return unused_push.d; }
void main() { color = texture(used_image, vec2(0)); }
