// What hlsl_stages.rs draws.

struct Varyings {
    float4 position : SV_Position;
    float2 pixel : PIXEL;
    float2x2 scaled : SCALED;
    float2 signs[2] : SIGNS;
    nointerpolation float seven : SEVEN;
    uint instance : INSTANCE;
};

float4 corner(uint index, float far) { return float4(index == 1 ? far : -1.0, index == 2 ? far : -1.0, 0.0, 1.0); }

// Covers the viewport.
Varyings vert(uint index : SV_VertexID, uint instance : SV_InstanceID) {
    float2 pixel = 4 * corner(index, 3).xy + 4;
    Varyings result = { corner(index, 3), pixel, 2 * pixel, 3 * pixel, pixel, -pixel, 7, instance };
    return result;
}

float4 vert_corner(uint index : SV_VertexID) : SV_Position { return corner(index, 1); }

uint number_of(Varyings input) { return dot(uint2(input.position.xy), uint2(1, 8)); }

#ifdef FRAG_ORDERED
RasterizerOrderedTexture2D<uint> image : register(u0);
RasterizerOrderedStructuredBuffer<uint> elements : register(u1);
RasterizerOrderedByteAddressBuffer bytes : register(u2);

// Each instance appends a digit.
float4 frag_ordered(Varyings input) : SV_Target {
    uint at = number_of(input);
    image[input.position.xy] = 10 * image[input.position.xy] + input.instance;
    elements[at] = 10 * elements[at] + input.instance + at;
    if (at % 2 == input.instance % 2) return 0;
    bytes.Store(4 * at, 10 * bytes.Load(4 * at) + input.instance);
    return 1;
}
#endif

#ifdef FRAG_EVALUATED
RWStructuredBuffer<float4> results : register(u0);

float2 snapped(float2 value) { return EvaluateAttributeSnapped(value, int2(-4, 6)); }

float4 frag_evaluated(Varyings input) : SV_Target {
    uint at = number_of(input), which = at % 4;
    results[3 * at] = float4(floor(EvaluateAttributeCentroid(input.pixel)), snapped(input.pixel));
    results[3 * at + 1] = float4(
        EvaluateAttributeAtSample(input.pixel.yx, which).yx,
        EvaluateAttributeAtSample(input.pixel[1], which),
        EvaluateAttributeCentroid(input.seven));
    results[3 * at + 2] = float4(
        EvaluateAttributeSnapped(input.scaled, int2(-4, 6))._11,
        snapped(input.scaled[1]).y,
        EvaluateAttributeAtSample(input.signs[1], which));
    return 0;
}
#endif

float4 frag_helpers() : SV_Target {
    float is_helper = IsHelperLane();
    return float4(is_helper, abs(ddx_fine(is_helper)), abs(ddy_fine(is_helper)), 0);
}

float4 frag_stencil(Varyings input, out uint reference : SV_StencilRef) : SV_Target {
    reference = 3 * number_of(input) + 1;
    return 0;
}

// The second instance is culled.
float4 vert_numbers(uint index : SV_VertexID, uint instance : SV_InstanceID, int first_vertex : SV_StartVertexLocation,
                    uint first_instance : SV_StartInstanceLocation, [[vk::builtin("DrawIndex")]] uint draw : DRAW,
                    out int4 numbers : NUMBERS, out float kept : SV_CullDistance) : SV_Position {
    numbers = int4(first_vertex, first_instance, instance, draw);
    kept = instance == first_instance ? 1 : -1;
    return corner(index - first_vertex, 3);
}

// Under `dx_vertex_id` and `dx_instance_id`.
float4 vert_from_zero(uint index : SV_VertexID, uint instance : SV_InstanceID, int first_vertex : SV_StartVertexLocation,
                      out int4 numbers : NUMBERS) : SV_Position {
    numbers = int4(first_vertex, instance, 0, 0);
    return corner(index, 3);
}

float4 frag_numbers(int4 numbers : NUMBERS) : SV_Target { return numbers; }

#ifdef VERT_GLSLANG
layout(set = 1, binding = 4) Texture2D<float> heights : register(t0);
layout(binding = 2) SamplerState nearest : register(s7);
[[vk::push_constant]] cbuffer Push { float2 uv; float scale; };

float4 vert_glslang(uint index : SV_VertexID, out float height : HEIGHT) : SV_Position {
    height = heights.Sample(nearest, uv) * scale;
    return corner(index, 3);
}
#endif

float4 frag_glslang(float height : HEIGHT) : SV_Target { return height; }

float4 frag_deeper(Varyings input, out float depth : SV_DepthGreaterEqual) : SV_Target {
    depth = input.position.x / 8;
    return 1;
}

float4 vert_point([[vk::builtin("PointSize")]] out float size : PSIZE) : SV_Position {
    size = 4;
    return float4(0, 0, 0, 1);
}

float4 vert_distant(uint index : SV_VertexID) : SV_Position { return 4 * corner(index, 0.9); }

float4 frag_position(float4 position : SV_Position) : SV_Target { return position; }

#ifdef COMP_SAMPLES
RWTexture2DMS<float4, 4> written : register(u0);

[numthreads(8, 8, 4)]
void comp_samples(uint3 id : SV_DispatchThreadID) {
    uint width, height, count;
    written.GetDimensions(width, height, count);
    written.sample[id.z][id.xy] = float4(id, 0);
    written.sample[id.z][id.xy].w += width + 10 * count;
    if (id.z == 0) written[id.xy] += written.Load(id.xy, 0);
}
#endif

#ifdef FRAG_SAMPLES
[[vk::input_attachment_index(0)]] SubpassInputMS<float4> below : register(t0);

float4 frag_samples(Varyings input) : SV_Target { return below.SubpassLoad(number_of(input) % 4); }
#endif
