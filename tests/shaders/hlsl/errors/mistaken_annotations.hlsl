//@ options: stage=vert
Texture2D heights : register(u0); //~ warning: belongs in a `t` register, found `u` //~ note: the shift of `u`
cbuffer Frame : register(t1) { float scale; } //~ warning: belongs in a `b` register, found `t`
RWBuffer<float> fine : register(u2);

struct Part { float value : PART; };
struct Output {
    Part parts[2];
    float4 position : SV_Position;
    float a : TEXCOORD0; //~ label: also used here
    float b : texcoord; //~ warning: the semantic `TEXCOORD0` is used twice
    [[vk::location(5)]] float placed : TEXCOORD0;
};

Output main(
    float x : TEXCOORD0,
    float y : TEXCOORD0, //~ warning: the semantic `TEXCOORD0` is used twice
    uint id : SV_VertexID,
    uint again : SV_VertexID
) {
    return (Output)(x + y + scale + heights[uint2(id, again)].x + fine[0]);
}
