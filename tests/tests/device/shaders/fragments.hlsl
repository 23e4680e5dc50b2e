// What a pixel shader learns from the pipeline, and tells it.

float4 vert(uint index : SV_VertexID, out float distance : SV_ClipDistance) : SV_Position {
    float4 position = float4(index == 1 ? 3.0 : -1.0, index == 2 ? 3.0 : -1.0, 0.0, 1.0);
    // Cuts off the last row of 8.
    distance = 0.75 - position.y;
    return position;
}

#ifdef FRAG_TESTS
[[vk::binding(0), vk::input_attachment_index(0)]] SubpassInput below;
RWStructuredBuffer<int> survivors : register(u1);

float4 frag_tests(float4 position : SV_Position, bool front : SV_IsFrontFace, out float depth : SV_Depth) : SV_Target {
    int2 pixel = int2(position.xy);
    float slope = ddx(3.0 * position.x);
    if (pixel.x == 5) discard;
    clip(float2(1, abs(pixel.x - pixel.y) - 0.5));
    InterlockedAdd(survivors[0], 1);
    depth = pixel.x / 8.0;
    return float4(below.SubpassLoad().xy, slope, front);
}
#endif

#ifdef FRAG_SAMPLES
float4 frag_samples(sample float4 position : SV_Position, uint index : SV_SampleIndex, out uint mask : SV_Coverage) : SV_Target {
    mask = 11;
    return float4(index, frac(position.xy), 0.0);
}
#endif

#ifdef COMP_SAMPLES
Texture2DMS<float4> image : register(t0);
RWStructuredBuffer<float4> results : register(u1);

[numthreads(4, 1, 1)]
void comp_samples(uint own : SV_GroupIndex) {
    uint width, height, samples;
    image.GetDimensions(width, height, samples);
    results[own] = float4(image.Load(int2(2, 1), own).xy, image.sample[own][uint2(2, 1)].z, samples + width);
}
#endif

#ifdef FRAG_VIEWS
float4 frag_views(float4 position : SV_Position, uint view : SV_ViewID) : SV_Target {
    return float4(view, position.xy, 0.0);
}
#endif
