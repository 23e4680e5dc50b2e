#version 450
//@ options: auto_map_locations
#extension GL_EXT_spirv_intrinsics : require
#define COLOR spirv_type(id = 23, float, 4)
//@ has: OpDecorate %given Location 3 && OpDecorate %shown Location 0 && %shown = OpVariable %_ptr_Output_v4float
layout(location = 3) in COLOR given;
out COLOR shown;
void main() { shown = given; }
