#version 320 es
#extension GL_NV_compute_shader_derivatives : require
//@ has: OpExtension "SPV_NV_compute_shader_derivatives" && OpDPdxFine
//@ lacks: OpExtension "SPV_KHR_compute_shader_derivatives"
layout(local_size_x = 4, derivative_group_linearNV) in;
layout(binding = 0) buffer Out { float values[4]; };
void main() { values[gl_LocalInvocationIndex] = dFdxFine(values[gl_LocalInvocationIndex]); }
