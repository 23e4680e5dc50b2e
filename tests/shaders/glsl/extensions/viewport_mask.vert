#version 450
//@ variant old: target=vulkan1.0
//@ variant new: target=vulkan1.3
#extension GL_NV_viewport_array2 : require
//@ has: OpExtension "SPV_NV_viewport_array2" && OpDecorate %gl_Layer ViewportRelativeNV && BuiltIn ViewportMaskNV
//@ lacks: OpExtension "SPV_EXT_shader_viewport_index_layer"
layout(viewport_relative) out int gl_Layer;
void main() {
    gl_Layer = gl_InstanceIndex;
    gl_ViewportMask[0] = 5;
}
