//@ options: stage=frag
//@ has: OpDecorate %albedo InputAttachmentIndex 1
//@ has: OpExecutionMode %main PixelInterlockOrderedEXT
//@ has: OpBeginInvocationInterlockEXT ... OpFunctionCall ... OpEndInvocationInterlockEXT
//@ has: OpDecorate %layers Coherent && OpDecorate %shared_total Coherent
[[vk::input_attachment_index(1)]] SubpassInput albedo;
[[vk::input_attachment_index(2)]] SubpassInputMS<float> depth;
RasterizerOrderedTexture2D<float4> layers;
globallycoherent RWStructuredBuffer<uint> shared_total;

void main(float4 position : SV_Position) {
    layers[position.xy] += albedo.SubpassLoad() * depth.SubpassLoad(1) * shared_total[0];
}
