#version 450
#extension GL_EXT_bfloat16 : require
layout(location = 0) in bfloat16_t weight; //~ error: cannot be a `bfloat16_t`
layout(location = 0) out Data { bf16vec2 pair; }; //~ error: cannot be a `bf16vec2`
void main() {}
