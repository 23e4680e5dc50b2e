#version 450
//@ options: target=opengl4.5
//@ has: OpExecutionMode %main OriginLowerLeft
//@ has: OpDecorate %tint Location 3
//@ has: %tint = OpVariable * UniformConstant
//@ has: %counter = OpVariable * AtomicCounter
//@ has: OpDecorate %counter Offset 4
//@ has: OpCapability AtomicStorage
layout(location = 3) uniform vec4 tint;
layout(binding = 0, offset = 4) uniform atomic_uint counter;
layout(location = 0) out vec4 color;
void main() { color = tint * float(atomicCounterIncrement(counter)); }
