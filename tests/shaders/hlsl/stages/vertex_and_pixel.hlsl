// Varyings connect by semantic, whatever their order.
//@ stage vert: entry=VSMain
//@ stage frag: entry=PSMain dx_position_w
struct FromVertex {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    bool flag : FLAG;
    float3 color : COLOR;
    float2 near : SV_ClipDistance1;
    float far : SV_ClipDistance0;
    [[vk::builtin("PointSize")]] float size : PSIZE;
};
struct ToPixel {
    centroid float3 color : color0;
    noperspective float2 uv : TexCoord;
    bool flag : FLAG;
};

//@ has vert: OpDecorate %transform Location 1 && OpDecorate %weight Location 5
//@ has vert: BuiltIn VertexIndex && BuiltIn PointSize && BuiltIn ClipDistance && OpTypeArray %float %uint_3
//@ has vert: OpDecorate %uv Location 0 && OpDecorate %color Location 2
FromVertex VSMain(float4 position : POSITION, float4x4 transform : TRANSFORM, float weight : WEIGHT, int id : SV_VertexID) {
    FromVertex vertex = (FromVertex)weight;
    vertex.position = mul(position, transform) * id;
    return vertex;
}

//@ has frag: OpDecorate %uv Location 0 && OpDecorate %color Location 2
//@ has frag: OpDecorate %uv NoPerspective && OpDecorate %color Centroid && OpDecorate %flag Flat
//@ has frag: OpDecorate %SV_Target2 Location 2 && DepthGreater && BuiltIn FragCoord && BuiltIn SampleMask
//@ has frag: OpFDiv %float %float_1 && OpKill && InterpolateAtSample
float4 PSMain(ToPixel pixel, float4 at : SV_Position, out float depth : SV_DepthGreaterEqual, out uint mask : SV_Coverage)
    : SV_Target2
{
    clip(pixel.uv);
    depth = at.w;
    mask = pixel.flag;
    return float4(EvaluateAttributeAtSample(pixel.color, 1), 1);
}
