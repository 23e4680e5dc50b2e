#version 450
// The module names the standard extension only if the shader does.
//@ variant nvidia:
//@ variant both: define=BOTH
#extension GL_NV_fragment_shader_barycentric : require
#extension GL_NV_shading_rate_image : require
#extension GL_NV_conservative_raster_underestimation : require
#extension GL_ARB_fragment_shader_interlock : require
#ifdef BOTH
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_EXT_fragment_invocation_density : require
#endif
//@[nvidia] has: OpExtension "SPV_NV_fragment_shader_barycentric" && OpExtension "SPV_NV_shading_rate"
//@[nvidia] lacks: OpExtension "SPV_KHR_fragment_shader_barycentric"
//@[both] has: OpExtension "SPV_KHR_fragment_shader_barycentric" && OpExtension "SPV_EXT_fragment_invocation_density"
//@[both] lacks: OpExtension "SPV_NV_*
//@ has: OpDecorate %corners PerVertexKHR && BuiltIn FullyCoveredEXT && BuiltIn FragInvocationCountEXT
//@ has: OpExecutionMode %main ShadingRateInterlockUnorderedEXT
//@ lacks: PixelInterlockOrderedEXT
layout(shading_rate_interlock_unordered) in;
layout(location = 0) pervertexNV in int corners[];
layout(location = 0) out vec4 color;
void main() {
    beginInvocationInterlockARB();
    color.x = corners[2] * gl_BaryCoordNV.z + gl_BaryCoordNoPerspNV.x;
    color.yzw = vec3(gl_FragmentSizeNV * gl_InvocationsPerPixelNV, gl_FragFullyCoveredNV);
    endInvocationInterlockARB();
}
