#version 450
#extension GL_NV_shader_sm_builtins : require
#extension GL_ARM_shader_core_builtins : require
//@ has: OpExtension "SPV_NV_shader_sm_builtins" && OpExtension "SPV_ARM_core_builtins"
//@ has: OpDecorate %gl_SMIDNV BuiltIn SMIDNV && OpDecorate %gl_WarpMaxIDARM BuiltIn WarpMaxIDARM
//@ count 9: BuiltIn
layout(binding = 0) buffer Out { uvec4 nvidia; uint arm[5]; };
void main() {
    nvidia = uvec4(gl_WarpsPerSMNV, gl_SMCountNV, gl_WarpIDNV, gl_SMIDNV);
    arm = uint[](gl_CoreIDARM, gl_CoreCountARM, gl_CoreMaxIDARM, gl_WarpIDARM, gl_WarpMaxIDARM);
}
