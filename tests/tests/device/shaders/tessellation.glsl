#version 460
// A quad over the viewport, cut into 4 by 2. Each control point takes in its neighbour's value.

#ifdef VERT
layout(location = 0) out float value;

void main() {
    gl_Position = vec4(2 * (gl_VertexIndex % 2) - 1, 2 * (gl_VertexIndex / 2) - 1, 0, 1);
    value = 1 << gl_VertexIndex;
}
#endif

#ifdef TESC
layout(vertices = 4) out;
layout(location = 0) in float value[];
layout(location = 0) out float mixed[];
layout(location = 1) patch out float total;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    mixed[gl_InvocationID] = value[gl_InvocationID] + 10 * value[(gl_InvocationID + 1) % gl_PatchVerticesIn];
    barrier();
    if (gl_InvocationID == 0) {
        total = mixed[0] + mixed[1] + mixed[2] + mixed[3];
        gl_TessLevelOuter = float[](2, 4, 2, 4);
        gl_TessLevelInner[0] = 4;
        gl_TessLevelInner[1] = 2;
    }
}
#endif

#ifdef TESE
layout(quads, equal_spacing, ccw) in;
layout(location = 0) in float mixed[];
layout(location = 1) patch in float total;
layout(location = 0) out vec2 uv;
layout(binding = 0) buffer Points { vec4 points[]; };

void main() {
    uv = gl_TessCoord.xy;
    gl_Position = mix(mix(gl_in[0].gl_Position, gl_in[1].gl_Position, uv.x), mix(gl_in[2].gl_Position, gl_in[3].gl_Position, uv.x), uv.y);
    float blend = mix(mix(mixed[0], mixed[1], uv.x), mix(mixed[2], mixed[3], uv.x), uv.y);
    points[int(round(4 * uv.x) + 5 * round(2 * uv.y))] = vec4(uv, blend, total + gl_TessLevelOuter[1]);
}
#endif

#ifdef FRAG
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(uv, 0, 0);
}
#endif
