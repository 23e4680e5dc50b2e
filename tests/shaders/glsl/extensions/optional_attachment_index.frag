#version 450
//@ variant right:
//@ variant wrong: define=WRONG
#ifdef WRONG
layout(binding = 2) uniform subpassInput early; //~[wrong] error: needs `layout(input_attachment_index
#endif
#extension GL_EXT_optional_input_attachment_index : require
//@[right] has: OpDecorate %albedo InputAttachmentIndex 1
//@[right] lacks: OpDecorate %depth InputAttachmentIndex
layout(binding = 0) uniform subpassInput depth;
layout(binding = 1, input_attachment_index = 1) uniform subpassInput albedo;
#ifdef WRONG
layout(binding = 3) uniform subpassInput layers[2]; //~[wrong] error: needs `layout(input_attachment_index
#endif
layout(location = 0) out vec4 color;
void main() {
    color = subpassLoad(albedo) * subpassLoad(depth).x;
}
