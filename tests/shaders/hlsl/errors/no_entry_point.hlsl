//@ options: stage=frag
//@ error: there is no entry point `main`
float4 Shade(float4 color : COLOR) : SV_Target { return color; }
