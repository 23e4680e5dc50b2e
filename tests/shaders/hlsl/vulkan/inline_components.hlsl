// Two varyings share a location, which only their components make right.
//@ stage vert: entry=vert
//@ stage frag: entry=frag
//@ has vert: OpDecorate %high Location 3 && OpDecorate %high Component 2
//@ has frag: OpDecorate %high Location 3 && OpDecorate %high Component 2
struct Varyings {
    float4 position : SV_Position;
    [[vk::location(3)]] float2 low : LOW;
    [[vk::location(3), vk::ext_decorate(/* Component */ 31, 2)]] float2 high : HIGH;
};

Varyings vert(float4 position : POSITION) {
    Varyings result = { position, position };
    return result;
}

float4 frag(Varyings input) : SV_Target { return float4(input.low, input.high); }
