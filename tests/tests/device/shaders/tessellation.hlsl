// A quad over the viewport, cut into 4 by 2. Each control point takes in its neighbour's value.

struct ControlPoint { float4 position : POSITION; float value : VALUE; };
struct Constants { float outer[4] : SV_TessFactor; float inner[2] : SV_InsideTessFactor; float total : TOTAL; };
struct Point { float4 position : SV_Position; float2 uv : UV; };

RWStructuredBuffer<float4> points : register(u0);

ControlPoint vert(uint index : SV_VertexID) {
    ControlPoint result = { 2.0 * (index % 2) - 1, 2.0 * (index / 2) - 1, 0, 1, 1 << index };
    return result;
}

Constants constants(const OutputPatch<ControlPoint, 4> mixed) {
    Constants result = { 2, 4, 2, 4, 4, 2, mixed[0].value + mixed[1].value + mixed[2].value + mixed[3].value };
    return result;
}

[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_ccw")]
[outputcontrolpoints(4)]
[patchconstantfunc("constants")]
ControlPoint tesc(InputPatch<ControlPoint, 4> patch, uint own : SV_OutputControlPointID) {
    ControlPoint result = patch[own];
    result.value += 10 * patch[(own + 1) % 4].value;
    return result;
}

[domain("quad")]
Point tese(Constants shared_values, float2 uv : SV_DomainLocation, const OutputPatch<ControlPoint, 4> patch) {
    Point result;
    result.uv = uv;
    result.position = lerp(lerp(patch[0].position, patch[1].position, uv.x), lerp(patch[2].position, patch[3].position, uv.x), uv.y);
    float blend = lerp(lerp(patch[0].value, patch[1].value, uv.x), lerp(patch[2].value, patch[3].value, uv.x), uv.y);
    points[int(round(4 * uv.x) + 5 * round(2 * uv.y))] = float4(uv, blend, shared_values.total + shared_values.outer[1]);
    return result;
}

float4 frag(Point input) : SV_Target {
    return float4(input.uv, 0, 0);
}
