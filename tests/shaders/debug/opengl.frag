#version 450
//@ options: target=opengl4.5 debug=source
//@ has: $f = OpString "*opengl.frag" && OpSource GLSL 450 $f && OpLine $f 7 0
//@ lacks: = OpExtInst %void
layout(location = 0) out vec4 color;
void main() {
    color = vec4(1);
}
