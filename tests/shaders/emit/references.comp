#version 450
//@ options: target=vulkan1.2
//@ buffer 0: &1 0
//@ buffer 1: &2 10 0
//@ buffer 2: &1 32 0
//@ expect 0: _ _ 52
//@ expect 2: _ _ 33
//@ has: OpMemoryModel PhysicalStorageBuffer64 GLSL450
//@ has: OpTypeForwardPointer
//@ has: OpDecorate %node AliasedPointer
//@ has: OpLoad %uint * Aligned 8
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 8) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint value; };
layout(binding = 0) buffer Root { Node first; uint sum; };
void advance(inout Node node) { node = node.next; }
void main() {
    Node node = first;
    for (int i = 0; i < 3; i++, advance(node)) sum += node.value;
    node.value++;
}
