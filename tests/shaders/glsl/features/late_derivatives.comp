#version 450
#extension GL_KHR_compute_shader_derivatives : require
//@ has: OpImageSampleImplicitLod
//@ has: OpExecutionMode %main DerivativeGroupQuads*
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer B { vec4 result; };
vec4 look(vec2 at) { return texture(picture, at) + dFdx(at.x); }
layout(local_size_x = 2, local_size_y = 2, derivative_group_quadsKHR) in;
void main() { result = look(vec2(gl_LocalInvocationID)); }
