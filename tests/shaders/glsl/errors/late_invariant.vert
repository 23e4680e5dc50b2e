#version 450
layout(location = 0) out vec4 color;
void early() {
    color = vec4(1);
    gl_PointSize = 1.0;
}
invariant color;        //~ error: `color` must be made `invariant` before it is used
invariant gl_PointSize; //~ error: before it is used
invariant gl_Position;
void main() { gl_Position = vec4(0); }
