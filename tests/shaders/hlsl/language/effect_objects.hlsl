//@ options: stage=frag
#if __DXC_VERSION_MAJOR < 1 || __DXC_VERSION_MAJOR == 1 && __DXC_VERSION_MINOR < 7
#error a header would take this for FXC
#endif
BlendState Additive { BlendEnable[0] = TRUE; }; //~ warning: has no effect
texture Diffuse < string name = "a.dds"; int slot = 1; >; //~ warning: has no effect
VertexShader Compiled = CompileShader(vs_4_0, Corner()); //~ warning: has no effect
struct RasterizerState { float bias; };
static RasterizerState own = { 0.5 };

float4 main() : SV_Target { return own.bias; }

technique11 Named < int order = 1; > { pass P0 { SetPixelShader(CompileShader(ps_5_0, main())); } } //~ warning: a technique
technique { pass { } } //~ warning: a technique
