// What textures.rs binds.
#include "texture_helpers.h"

layout(set = 1, binding = 0) uniform sampler1D row;
layout(set = 1, binding = 1) uniform sampler1DArray rows;
layout(set = 1, binding = 2) uniform sampler2D square;
layout(set = 1, binding = 3) uniform sampler2DArray squares;
layout(set = 1, binding = 4) uniform sampler3D volume;
layout(set = 1, binding = 5) uniform samplerCube cube;
layout(set = 1, binding = 6) uniform samplerCubeArray cubes;
layout(set = 1, binding = 7) uniform isampler2D signed_square;
layout(set = 1, binding = 8) uniform usampler2DArray unsigned_squares;
layout(set = 1, binding = 9) uniform sampler2DShadow depth;
layout(set = 1, binding = 10) uniform sampler2DArrayShadow depths;
layout(set = 1, binding = 11) uniform samplerCubeShadow depth_cube;
layout(set = 1, binding = 12) uniform samplerCubeArrayShadow depth_cubes;

layout(set = 2, binding = 0) uniform sampler nearest;
layout(set = 2, binding = 1) uniform sampler blending;
layout(set = 2, binding = 2) uniform samplerShadow less;
layout(set = 2, binding = 3) uniform texture2D bare_square;
layout(set = 2, binding = 4) uniform texture2D bare_depth;
layout(set = 2, binding = 5) uniform samplerBuffer texels;

vec4 sample_parts(texture2D image, sampler how, vec2 uv) { return textureLod(sampler2D(image, how), uv, 0.0); }
vec4 sample_whole(sampler2D image, vec2 uv) { return textureLod(image, uv, 0.0); }
