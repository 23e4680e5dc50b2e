#version 450
//@ variant bounded: define=BOUNDED
//@ variant unbounded:
#extension GL_ARB_shader_stencil_export : require
#extension GL_AMD_shader_early_and_late_fragment_tests : require
//@[bounded] has: OpExecutionMode %main EarlyAndLateFragmentTestsAMD
//@[bounded] has: OpExecutionMode %main StencilRefLessFrontAMD && OpExecutionMode %main StencilRefGreaterBackAMD
//@[unbounded] error: layout(depth_less) out float gl_FragDepth;
//@[unbounded] error: layout(stencil_ref_less_front_amd) out int gl_FragStencilRefARB;
layout(early_and_late_fragment_tests_amd) in;
#ifdef BOUNDED
layout(depth_greater) out float gl_FragDepth;
layout(stencil_ref_less_front_amd, stencil_ref_greater_back_amd) out int gl_FragStencilRefARB;
#endif
void main() {
    gl_FragDepth = 1.0;
    gl_FragStencilRefARB = 3;
}
