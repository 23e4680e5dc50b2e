#version 450
//@ options: target=vulkan1.3
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_bfloat16 : require
//@ has: OpMemoryModel Logical Vulkan
//@ has: OpCooperativeMatrixMulAddKHR * MatrixASignedComponentsKHR|MatrixCSignedComponentsKHR|MatrixResultSignedComponentsKHR
//@ has: OpCooperativeMatrixLengthKHR
//@ has: OpTypeFloat 16 BFloat16KHR
layout(local_size_x = 32) in;
layout(constant_id = 0) const int N = 16;
layout(binding = 0) buffer B { uvec4 data[]; };
shared bfloat16_t halves[256];
void main() {
    coopmat<int8_t, gl_ScopeSubgroup, N, 32, gl_MatrixUseA> a;
    coopMatLoad(a, data, 0, 2, gl_CooperativeMatrixLayoutRowMajor);
    coopmat<uint8_t, gl_ScopeSubgroup, 32, N, gl_MatrixUseB> b = coopmat<uint8_t, gl_ScopeSubgroup, 32, N, gl_MatrixUseB>(1);
    coopmat<int, gl_ScopeSubgroup, N, N, gl_MatrixUseAccumulator> c = coopmat<int, gl_ScopeSubgroup, N, N, gl_MatrixUseAccumulator>(0);
    c = 2 * -coopMatMulAdd(a, b, c) + c;
    for (int i = 0; i < c.length(); i++) c[i] += i;
    coopMatStore(coopmat<bfloat16_t, gl_ScopeSubgroup, N, N, gl_MatrixUseAccumulator>(c), halves, 0, 16, 1);
}
