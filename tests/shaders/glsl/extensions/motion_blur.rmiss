#version 460
//@ options: target=vulkan1.2
#extension GL_EXT_ray_tracing : require
#extension GL_NV_ray_tracing_motion_blur : require
//@ has: OpExtension "SPV_NV_ray_tracing_motion_blur" && BuiltIn CurrentRayTimeNV
layout(location = 0) rayPayloadInEXT float time;
void main() { time = gl_CurrentRayTimeNV; }
