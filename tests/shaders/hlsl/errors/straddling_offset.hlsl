//@ options: stage=frag
cbuffer Constants {
    [[vk::offset(4)]] float3 fits;
    [[vk::offset(20)]] float4 straddles; //~ warning: `scalarBlockLayout` //~ help: offset 32
    [[vk::offset(66)]] float uneven; //~ error: a multiple of 4
};
float4 main() : SV_Target { return straddles; }
