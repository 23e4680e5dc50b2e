//@ options: stage=vert
//@ has: OpVariable * PushConstant
[[vk::push_constant]] cbuffer Push { float2 uv; };
[[vk::input_attachment_index(0)]] Texture2D heights; //~ warning: only a `SubpassInput` is an input attachment
sampler2D filter;

//@ has: OpImageSampleExplicitLod * Lod %float_0
float4 main(uniform float scale, float lift) : SV_Position { //~ warning: `lift` has no semantic
    return heights.Sample(filter, uv) * scale + lift;
}
