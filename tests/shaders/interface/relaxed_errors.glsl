//@ options: relaxed
//@ stage vert:
//@ stage frag:
#version 330
struct Light { vec3 color; };
uniform Light light;
#ifdef STAGE_VERT
uniform float time;
#else
uniform int time; //~ error: `time` has another type in the fragment shader than in the vertex shader
#endif
void main() {}
