#include "check.h"

// The heap of resources takes the first free binding. It needs no mutable descriptors while it holds one type.
//@ options: target=vulkan1.2
//@ buffer 0: 10 11
//@ buffer 0: 20 21
//@ buffer 0: 30 31
uint second_of(RWByteAddressBuffer bytes) { return bytes.Load(4); }

[numthreads(3, 1, 1)]
void main(uint id : SV_GroupIndex) {
    RWStructuredBuffer<uint> words = ResourceDescriptorHeap[NonUniformResourceIndex(id)];
    CHECK(words[0] == 10 * id + 10);
    CHECK(second_of(ResourceDescriptorHeap[opaque(2)]) == 31);
}
