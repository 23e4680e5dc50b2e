#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// A buffer is read again, and each store is made, on either side of a barrier.
//@ buffer 0: 0*4
//@ expect 0: 11 12 13 10
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint words[4]; };
void synchronize() { memoryBarrierBuffer(); barrier(); }
void main() {
    uint own = gl_LocalInvocationIndex, next = (own + 1u) % 4u;
    uint stale = words[next];
    synchronize();
    words[own] = 10u + own;
    synchronize();
    uint fresh = words[next];
    synchronize();
    words[own] = fresh + stale;
}
