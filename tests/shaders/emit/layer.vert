#version 450
//@ variant old: target=vulkan1.1
//@ variant new: target=vulkan1.2
//@[old] has: OpCapability ShaderViewportIndexLayerEXT
//@[old] has: OpExtension "SPV_EXT_shader_viewport_index_layer"
//@[new] has: OpCapability ShaderLayer
//@[new] has: OpCapability ShaderViewportIndex
//@[new] lacks: OpExtension
//@ has: OpCapability ClipDistance
//@ lacks: OpCapability CullDistance
#extension GL_ARB_shader_viewport_layer_array : require
void main() {
    gl_Layer = 1;
    gl_ViewportIndex = 2;
    gl_ClipDistance[0] = 1.0;
}
