//@ variant vulkan:
//@ variant dx: layout=dx
//@ variant gl: layout=gl
//@ variant scalar: layout=scalar
//@ options: target=vulkan1.2
struct Wide { uint64_t a; int b; };
cbuffer Block {
    float first;
    float3 vector;
    //@[vulkan,dx,scalar] has: OpMemberDecorate %Block 1 Offset 4
    //@[gl] has: OpMemberDecorate %Block 1 Offset 16
    float array[2];
    float after_array;
    //@[vulkan] has: OpMemberDecorate %Block 3 Offset 48
    //@[dx] has: OpMemberDecorate %Block 3 Offset 36
    //@[gl] has: OpMemberDecorate %Block 3 Offset 64
    //@[scalar] has: OpMemberDecorate %Block 3 Offset 24
    Wide wide;
    float after_struct;
    //@[dx] has: OpMemberDecorate %Block 5 Offset 60
    //@[scalar] has: OpMemberDecorate %Block 5 Offset 48
    [[vk::offset(256)]] float placed;
    //@ has: OpMemberDecorate %Block 6 Offset 256
};
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)]
void main() { result[0] = first; }
