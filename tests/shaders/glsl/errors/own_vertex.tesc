#version 450
layout(vertices = 3) out;
void wait() { barrier(); } //~ error: must be in `main`
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_out[0].gl_Position;
    gl_out[0].gl_Position = vec4(0); //~ error: only its own vertex
    barrier();
    if (gl_InvocationID == 0) barrier(); //~ error: outside any branch
}
