//@ options: target=vulkan1.3 unknown_formats
//@ variant plain:
//@ variant atomic: define=ATOMIC
//@[plain] has: OpTypeImage %float 2D * Unknown && OpTypeImage %float 3D * Rgba8
//@[plain] lacks: Rgba32f
RWTexture2D<float4> any_format;
[[vk::image_format("rgba8")]] RWTexture3D<float4> bytes;
RWTexture2D<uint> counts;

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    any_format[id.xy] += bytes[id];
#ifdef ATOMIC
    InterlockedAdd(counts[id.xy], 1); //~[atomic] error: format
#endif
}
