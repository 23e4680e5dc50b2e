//@ options: stage=comp shader_model=6.5
#if __HLSL_VERSION != 2021 || !defined(__hlsl_dx_compiler) || !defined(__spirv__)
#error the compiler does not introduce itself
#endif
#if __SHADER_TARGET_STAGE != __SHADER_STAGE_COMPUTE || __SHADER_TARGET_MAJOR != 6 || __SHADER_TARGET_MINOR != 5
#error the target is not described
#endif
#pragma warning(disable : 3571)
#pragma something_unknown

//@ has: OpExecutionMode %main LocalSize 8 4 1
static const uint SIDE = 4;
[RootSignature("RootFlags(0), " "CBV(b0)")]
[numthreads(SIDE * 2, SIDE, 1)]
void main() {}
