#version 450
//@ variant performance: optimize=performance
//@ variant size: optimize=size
// A sample that takes derivatives stays where all of its quad runs it, even if only a branch uses it.
//@ has: OpImageSampleImplicitLod ... OpSelectionMerge
//@ has: OpSelectionMerge ... OpKill ... OpDPdx
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void clip(float x) { if (x < 0.0) discard; }
void main() {
    vec4 texel = texture(image, uv);
    if (uv.x > 0.5) color = texel;
    clip(uv.y);
    color.a = dFdx(uv.x);
}
