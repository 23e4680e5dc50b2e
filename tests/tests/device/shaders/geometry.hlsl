// Each of 8 points becomes a column in each of two layers, with a gap in rows 3 and 4.

struct Column { float left : LEFT; };
struct Corner { float4 position : SV_Position; nointerpolation int3 origin : ORIGIN; uint layer : SV_RenderTargetArrayIndex; };

Column vert(uint index : SV_VertexID) {
    Column column = { index / 4.0 - 1.0 };
    return column;
}

void strip(inout TriangleStream<Corner> stream, int3 origin, float2 start) {
    for (int corner = 0; corner < 4; corner++) {
        Corner made = { start + float2(0.25, 0.75) * int2(corner % 2, corner / 2), 0, 1, origin, origin.y };
        stream.Append(made);
    }
    stream.RestartStrip();
}

[maxvertexcount(8)]
[instance(2)]
void geom(point Column columns[1], uint primitive : SV_PrimitiveID, uint own : SV_GSInstanceID, inout TriangleStream<Corner> stream) {
    strip(stream, int3(primitive, own, 0), float2(columns[0].left, -1.0));
    strip(stream, int3(primitive, own, 1), float2(columns[0].left, 0.25));
}

float4 frag(Corner corner) : SV_Target {
    return float4(corner.origin, corner.layer);
}
