#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// What another invocation may see or change is accessed as often as the source says.
//@ count 2: OpImageRead
//@ count 2: OpLoad * %flag
//@ count 2: OpStore %flag
//@ count 1: OpAtomicIAdd
//@ count 2: OpLoad %uint $p && $p = OpAccessChain * %watched
layout(binding = 0) volatile buffer V { uint word; } watched;
layout(binding = 1) buffer O { uint sum; };
layout(binding = 2, r32ui) coherent uniform uimage2D image;
shared uint flag;
void main() {
    flag = 1u;
    barrier();
    uint before = flag;
    barrier();
    flag = 2u;
    barrier();
    uint unused = atomicAdd(sum, 1u);
    sum = before + flag + watched.word + watched.word + imageLoad(image, ivec2(0)).x + imageLoad(image, ivec2(0)).x;
}
