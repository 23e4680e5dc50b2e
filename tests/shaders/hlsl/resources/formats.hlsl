// A texture keeps its format wherever it is held.
//@ has: OpTypeImage %float 2D * Rgba8 && OpTypeImage %uint 2D * R32ui && OpTypeImage %uint Buffer * R16ui
//@ has: OpImageTexelPointer * %counts
[[vk::image_format("rgba8")]] RWTexture2D<float4> image;
[[vk::image_format("unknown")]] RWTexture2D<float4> others[4];
[[vk::image_format("r16ui")]] Buffer<int> narrow;
RWTexture2D<uint> counts;

struct Target { RWTexture2D<float4> image; };
static RWTexture2D<float4> current = image;

void fill(RWTexture2D<float4> target, float value) { target[uint2(0, 0)] = value; }
RWTexture2D<float4> other(uint index) { return others[index]; }
void count(RWTexture2D<uint> target) { InterlockedAdd(target[uint2(0, 0)], 1); }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    RWTexture2D<float4> local = image;
    Target target = { others[id] };
    fill(image, narrow[0]);
    fill(local, 1);
    fill(target.image, 2);
    fill(current, 3);
    other(id)[uint2(1, 1)] = 4;
    count(counts);
}
