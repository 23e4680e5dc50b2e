#version 450
layout(location = 0) in float two[2];
layout(location = 1) in float single; //~ error: must be an array
layout(triangles) in; //~ error: `two` must have 3 elements
layout(lines) in; //~ error: contradicts an earlier layout qualifier
layout(points) out;
out gl_PerVertex { vec4 gl_Position; };
void main() { //~ error: lacks a declaration like `layout(max_vertices = 3) out;`
    gl_Position = gl_in[3].gl_Position; //~ error: out of range
    gl_PointSize = 1.0; //~ error: is not in this shader's `gl_PerVertex`
}
in gl_PerVertex { vec4 gl_Position; } gl_in[]; //~ error: before it is used
