RWTexture2D<float4> trace;

float4 main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
    Texture2D<float4> heights = ResourceDescriptorHeap[0];
    RWStructuredBuffer<uint> visits = ResourceDescriptorHeap[1];
    SamplerState smooth = SamplerDescriptorHeap[0];
    visits[visits.IncrementCounter()] = vertex;
    trace[uint2(vertex, instance)] = 1;
    return heights.SampleLevel(smooth, float2(vertex, instance), 0);
}
