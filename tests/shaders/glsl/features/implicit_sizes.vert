#version 450
#extension GL_EXT_nonuniform_qualifier : require
//@ has: OpTypeArray %float %uint_3
//@ has: OpTypeArray %float %uint_7
//@ has: OpTypeArray %float %uint_5
//@ count 1: OpTypeRuntimeArray
//@ has: OpCapability ClipDistance
//@ lacks: OpCapability CullDistance
layout(binding = 0) uniform sampler2D unbounded[];
layout(binding = 1) uniform sampler2D bounded[];
float by_use[];
float redeclared[];
float redeclared[5];
void main() {
    by_use[6] = redeclared[gl_VertexIndex];
    gl_ClipDistance[2] = by_use[6];
    gl_Position = texture(unbounded[gl_VertexIndex], vec2(0)) + texture(bounded[1], vec2(0));
}
