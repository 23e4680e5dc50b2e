//@ options: stage=frag
struct Pair { float a, b; };
cbuffer Constants {
    float2 fits : packoffset(c0.z);
    float3 straddles : packoffset(c1.z); //~ error: inside a register //~ help: `c2`
    float2x2 grid : packoffset(c3.y); //~ error: inside a register
    float list[2] : packoffset(c6.w); //~ error: inside a register
    Pair pair : packoffset(c9.y); //~ error: inside a register
};
float4 main() : SV_Target { return fits.xyxy; }
