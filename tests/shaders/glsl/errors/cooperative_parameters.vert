#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require

coopmat<float, gl_ScopeDevice, 8, 8, gl_MatrixUseA> device;         //~ error: the scope of a `coopmat`
coopmat<float, gl_ScopeWorkgroup, 8, 8, gl_MatrixUseA> workgroup;   //~ error: not available in vertex shaders
coopmat<float, gl_ScopeSubgroup, 0, 8, gl_MatrixUseA> empty;        //~ error: at least one row
coopmat<float, gl_ScopeSubgroup, 8, -1, gl_MatrixUseA> negative;    //~ error: at least one row
coopmat<float, gl_ScopeSubgroup, 8, 8, 3> unknown;                  //~ error: the use of a `coopmat`

coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> a;
coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> b;
coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> c;

void main() {
    coopMatMulAdd(a, b, c, 32);                                     //~ error: the operand flags
}
