// An input that finds no namesake does not read another output by chance.
//@ options: auto_bind
//@ stage vert:
//@ stage frag:
#version 450
#ifdef STAGE_VERT
out vec4 colour; //~ label: `colour` is at location 0
void main() { colour = vec4(1); }
#else
in vec4 color; //~ error: the vertex shader has no output
out vec4 result;
void main() { result = color; }
#endif
