#version 450
// A resource that is spelled out is numbered like any other.
//@ options: auto_bind keep_unused
#extension GL_EXT_spirv_intrinsics : require
#define IMAGE(sampled, format) spirv_type(id = 25, float, 1, 0, 0, 0, sampled, format)
//@ has: OpDecorate %filtering Binding 0 && OpDecorate %storage Binding 1 && OpDecorate %combined Binding 2
uniform spirv_type(id = 26) filtering;
uniform IMAGE(2, 4) storage;
uniform spirv_type(id = 27, IMAGE(1, 0)) combined[2];
void main() {}
