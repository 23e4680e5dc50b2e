#version 460
// Each of 8 points becomes a column in each of two layers, with a gap in rows 3 and 4.

#ifdef VERT
layout(location = 0) out Column { float left; } column;

void main() {
    column.left = gl_VertexIndex / 4.0 - 1.0;
}
#endif

#ifdef GEOM
layout(points, invocations = 2) in;
layout(triangle_strip, max_vertices = 8) out;
layout(location = 0) in Column { float left; } columns[];
layout(location = 0) flat out ivec3 origin;

void strip(int number, float top) {
    for (int corner = 0; corner < 4; corner++) {
        gl_Position = vec4(columns[0].left + 0.25 * (corner % 2), top + 0.75 * (corner / 2), 0, 1);
        gl_Layer = gl_InvocationID;
        origin = ivec3(gl_PrimitiveIDIn, gl_InvocationID, number);
        EmitVertex();
    }
    EndPrimitive();
}

void main() {
    strip(0, -1.0);
    strip(1, 0.25);
}
#endif

#ifdef FRAG
layout(location = 0) flat in ivec3 origin;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(origin, gl_Layer);
}
#endif
