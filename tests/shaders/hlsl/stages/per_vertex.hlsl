//@ options: stage=frag
//@ has: OpDecorate %color PerVertexKHR && BuiltIn BaryCoordKHR && OpDecorate %other Flat
//@ has: OpAccessChain * %color %uint_2 ... OpCompositeExtract %float * 2
//@ has: OpDecorate %second Index 1
struct Pixel { nointerpolation float3 color : COLOR; nointerpolation float other : OTHER; };

float3 corner(nointerpolation float3 color, uint vertex) { return GetAttributeAtVertex(color, vertex); }

float3 main(Pixel pixel, float3 weights : SV_Barycentrics, [[vk::location(0), vk::index(1)]] out float second : SV_Target1)
    : SV_Target0
{
    second = pixel.other + GetAttributeAtVertex(pixel.color.zy.x, 2);
    return pixel.color * weights.x + corner(pixel.color, 1) * weights.y;
}
