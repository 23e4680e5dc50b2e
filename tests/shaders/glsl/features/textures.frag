#version 460
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
#extension GL_EXT_texture_shadow_lod : require
//@ has: OpImageSampleProjDrefExplicitLod * Grad|ConstOffset
//@ has: OpImageSampleDrefImplicitLod * Bias
//@ has: OpImageDrefGather * ConstOffsets
//@ has: OpImageGather * Offset
//@ has: OpImageFetch * Sample
//@ has: OpImageSparseSampleImplicitLod * Bias|ConstOffset|MinLod
//@ has: OpImageSparseRead
//@ has: OpImageQueryLod
//@ has: InterpolateAtOffset %p
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(binding = 2) uniform samplerCubeArrayShadow cubes;
layout(binding = 3) uniform isampler2DMSArray many;
layout(binding = 4) uniform usamplerBuffer texels;
layout(binding = 5, rgba8) uniform image2DMS stored;
layout(binding = 6) uniform texture2D alone;
layout(binding = 7) uniform sampler filtering;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;
void main() {
    const ivec2 CORNERS[] = { ivec2(0), ivec2(1, 0), ivec2(0, 1), ivec2(1) };
    vec4 texel;
    color = vec4(textureProjGradOffset(shadow, p, p.xy, p.zw, ivec2(1)) + texture(cubes, p, 0.5, 1.0));
    color += textureGatherOffsets(shadow, p.xy, 0.5, CORNERS) + textureGatherOffset(plain, p.xy, ivec2(p.zw), 2);
    color += texelFetch(many, ivec3(p), 1) + texelFetch(texels, textureSize(texels) - 1);
    color += textureProj(plain, p) + textureProj(plain, p.xyw) + textureQueryLod(plain, p.xy).x;
    color += texture(sampler2D(alone, filtering), p.x > 0.0 ? textureSize(plain, 0) : p.xy);
    if (sparseTexelsResidentARB(sparseTextureOffsetClampARB(plain, p.xy, ivec2(1), 2.0, texel, 0.5))) color += texel;
    if (sparseTexelsResidentARB(sparseImageLoadARB(stored, imageSize(stored) / 2, 0, texel))) color += texel;
    color.xy += interpolateAtOffset(p.wz, vec2(0.25));
}
