#version 460
//@ has: OpSpecConstant %uint 1 $ ... %BLOCK = OpSpecConstant %uint 32
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint BLOCK = 32;
layout(binding = 0) buffer Data { uint values[]; };

void main() { values[gl_LocalInvocationIndex] = BLOCK; }
