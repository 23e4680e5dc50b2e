//@ options: stage=comp
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// A loop that waits for another invocation stays, however it reaches the memory. The last one waits for nothing.
//@[performance] count 5: OpLoopMerge
//@ has: OpImageRead && OpLoad * %ready
globallycoherent RWStructuredBuffer<uint> words : register(u0);
globallycoherent RWByteAddressBuffer bytes : register(u1);
globallycoherent RWTexture2D<uint> texels : register(u2);
RWStructuredBuffer<uint> done : register(u3);
groupshared uint ready;
void awaitWord(RWStructuredBuffer<uint> source) { while (source[0] == 0) {} }
void awaitBytes(RWByteAddressBuffer source) { while (source.Load(0) == 0) {} }
void awaitTexel(RWTexture2D<uint> source) { while (source[uint2(0, 0)] == 0) {} }
[numthreads(1, 1, 1)] void main() {
    awaitWord(words);
    awaitBytes(bytes);
    awaitTexel(texels);
    awaitTexel(texels);
    while (ready == 0) {}
    for (uint i = 0; i < done[1]; i++) {}
    done[0] = 1;
}
