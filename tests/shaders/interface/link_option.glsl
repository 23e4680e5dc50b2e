//@ variant warn: link=warn
//@ variant off: link=off
//@ stage vert:
//@ stage frag:
#version 450
#ifdef STAGE_VERT
void main() { gl_Position = vec4(0); }
#else
layout(location = 0) in vec4 tint; //~[warn] warning: the vertex shader has no output
layout(location = 0) out vec4 color;
void main() { color = tint; }
#endif
