#version 450
//@ options: target=vulkan1.3
#extension GL_KHR_cooperative_matrix : require
const int ROWS = gl_CooperativeMatrixLayoutRowBlockedInterleavedARM;
const int COLUMNS = gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM;
layout(binding = 0) buffer Data { uint stride; float data[]; };
void main() {
    coopmat<float, gl_ScopeSubgroup, 4, 8, gl_MatrixUseA> matrix;
    coopMatLoad(matrix, data, 0, 2, ROWS);
    coopMatLoad(matrix, data, 0, 4, ROWS);       //~ error: need a multiple of 16 columns
    coopMatStore(matrix, data, 0, 2, COLUMNS);   //~ error: need a multiple of 8 rows
    coopMatStore(matrix, data, 0, 3, COLUMNS);   //~ error: the stride must be a constant 1, 2 or 4
    coopMatStore(matrix, data, 0, stride, ROWS); //~ error: the stride must be a constant 1, 2 or 4
}
