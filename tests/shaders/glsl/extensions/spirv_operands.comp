#version 450
//@ variant plain: target=vulkan1.3
//@ variant relaxed: target=vulkan1.3 relaxed auto_bind define=LOOSE
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_cooperative_matrix : require
//@ has: OpDecorateId %items CounterBuffer %counter
//@ has: OpTypeCooperativeMatrixKHR %half
#ifdef LOOSE
uniform uint first, second;
#else
const uint first = 0, second = 1;
#endif
layout(local_size_x = 32) in;
layout(binding = 1) buffer Counter { uint count; } counter;
layout(binding = 2) spirv_decorate_id(5634, counter) buffer Items { uvec4 data[]; } items;
void main() {
    coopmat<spirv_type(id = 22, 16), gl_ScopeSubgroup, 16, 16, gl_MatrixUseB> matrix;
    coopMatLoad(matrix, items.data, first, 2, gl_CooperativeMatrixLayoutRowMajor);
    coopMatStore(matrix, items.data, second, 2, gl_CooperativeMatrixLayoutColumnMajor);
}
