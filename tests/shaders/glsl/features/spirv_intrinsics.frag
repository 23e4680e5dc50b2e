#version 450
#extension GL_EXT_spirv_intrinsics : require
//@ has: OpExtension "SPV_EXT_shader_stencil_export"
//@ has: OpExecutionMode %main StencilRefReplacingEXT
//@ has: OpDecorate %stencil BuiltIn FragStencilRefEXT
//@ has: OpExtInst %float * NMin
//@ has: OpCompositeExtract %float * 2
//@ has: OpStore %kept
spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
spirv_decorate(11, 5014) out int stencil;
spirv_instruction(set = "GLSL.std.450", id = 79) float least(float a, float b);
spirv_instruction(id = 81) float component(vec4 v, spirv_literal int position);
spirv_instruction(id = 62) void put(spirv_by_reference float target, float value);
void main() {
    float kept;
    put(kept, least(component(gl_FragCoord, 2), 1.0));
    stencil = int(kept);
}
