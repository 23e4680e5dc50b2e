#version 450
//@ variant v10: target=vulkan1.0
//@ variant v13: target=vulkan1.1
//@ variant v14: target=vulkan1.1 spirv=1.4
//@ variant v16: target=vulkan1.3
//@[v10] has: OpDecorate %Data BufferBlock
//@[v10] lacks: StorageBuffer
//@[v10] has: OpExtension "SPV_KHR_multiview"
//@[v13,v14,v16] has: %data = OpVariable * StorageBuffer
//@[v13,v14,v16] lacks: OpExtension
//@[v10,v13] lacks: OpEntryPoint * %data
//@[v14,v16] has: OpEntryPoint * %data
//@[v10,v13] lacks: OpCopyLogical
//@[v14,v16] has: OpCopyLogical
//@[v14,v16] has: OpImageFetch * Lod|SignExtend
//@[v10,v13,v14] has: OpKill
//@[v16] lacks: OpKill
//@[v10] has: OpLoopMerge * None
//@[v13,v14,v16] has: OpLoopMerge * DependencyLength 2
#extension GL_EXT_multiview : require
#extension GL_EXT_control_flow_attributes : require
struct Item { vec4 v[2]; };
layout(binding = 0) buffer Data { Item item; } data;
layout(binding = 1) uniform isampler2D numbers;
layout(location = 0) out vec4 color;
void main() {
    Item item = data.item;
    if (texelFetch(numbers, ivec2(0), 0).x == 0) discard;
    [[dependency_length(2)]] for (int i = 0; i < gl_ViewIndex; i++) color = item.v[i];
}
