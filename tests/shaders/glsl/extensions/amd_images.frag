#version 450
//@ variant right:
//@ variant wrong: define=WRONG
#extension GL_ARB_sparse_texture2 : require
#extension GL_AMD_shader_fragment_mask : require
#extension GL_AMD_shader_image_load_store_lod : require
#extension GL_AMD_texture_gather_bias_lod : require
//@[right] has: OpImageGather * %int_1 Bias %float_2 $ && OpImageGather * %int_0 Lod|ConstOffset %float_3
//@[right] has: OpImageSparseGather * %int_2 Lod %float_4 $
//@[right] has: OpImageRead * Lod %int_5 $ && OpImageWrite * Lod %int_6 $ && OpImageSparseRead * Lod %int_7 $
//@[right] count 2: OpFragmentMaskFetchAMD %uint
//@[right] has: OpFragmentFetchAMD %v4int * %uint_8 $ && OpFragmentFetchAMD %v4float * %uint_9 $
layout(binding = 0) uniform sampler2D colors;
layout(binding = 1) uniform isampler2DMSArray layers;
layout(binding = 2, input_attachment_index = 0) uniform subpassInputMS earlier;
layout(binding = 3, rgba8) uniform image2D pyramid;
layout(binding = 4, rgba8) uniform image2DMS samples;
layout(binding = 5) uniform sampler2DShadow shadows;
layout(location = 0) out vec4 color;
void main() {
    vec2 uv = gl_FragCoord.xy;
    color = textureGather(colors, uv, 1, 2.0) + textureGatherLodOffsetAMD(colors, uv, 3.0, ivec2(1));
    vec4 texel;
    color += sparseTextureGatherLodAMD(colors, uv, 4.0, texel, 2) * texel;
    imageStoreLodAMD(pyramid, ivec2(uv), 6, imageLoadLodAMD(pyramid, ivec2(uv), 5));
    color += sparseImageLoadLodAMD(pyramid, ivec2(uv), 7, texel) * texel;
    color += fragmentMaskFetchAMD(layers, ivec3(uv, 0)) + fragmentMaskFetchAMD(earlier);
    color += fragmentFetchAMD(layers, ivec3(uv, 0), 8) + fragmentFetchAMD(earlier, 9);
#ifdef WRONG
    textureGatherLodAMD(shadows, uv, 0.5, 1.0);  //~[wrong] error: matches no declaration
    imageLoadLodAMD(samples, ivec2(0), 0, 0);    //~[wrong] error: matches no declaration
    fragmentMaskFetchAMD(colors, ivec2(0));      //~[wrong] error: matches no declaration
#endif
}
#if defined WRONG
#extension GL_AMD_texture_gather_bias_lod : disable
vec4 biased() { return textureGather(colors, vec2(0), 1, 2.0); } //~[wrong] error: a bias for a gather
#endif
