// What textures.rs binds.
#include "texture_helpers.h"

Texture1D row : register(t0, space1);
Texture1DArray rows : register(t1, space1);
Texture2D square : register(t2, space1);
Texture2DArray<float4> squares : register(t3, space1);
Texture3D volume : register(t4, space1);
TextureCube cube : register(t5, space1);
TextureCubeArray cubes : register(t6, space1);
Texture2D<int4> signed_square : register(t7, space1);
Texture2DArray<uint4> unsigned_squares : register(t8, space1);
Texture2D<float> depth : register(t9, space1);
Texture2DArray<float> depths : register(t10, space1);
TextureCube<float> depth_cube : register(t11, space1);
TextureCubeArray<float> depth_cubes : register(t12, space1);

SamplerState nearest : register(s0, space2);
SamplerState blending : register(s1, space2);
SamplerComparisonState less : register(s2, space2);
Texture2D<float2> bare_square : register(t3, space2);
Texture2D<float> bare_depth : register(t4, space2);
Buffer<float4> texels : register(t5, space2);

struct Material { Texture2D image; SamplerState how; };

Material material() {
    Material made;
    made.image = square;
    made.how = nearest;
    return made;
}

float4 sample_whole(Material parts, float2 uv) { return parts.image.SampleLevel(parts.how, uv, 0); }
