#version 450
#pragma shader_stage(vertex)
#pragma unknown(passed over)
//@ has: OpEntryPoint Vertex
void main() { gl_Position = vec4(GL_VERTEX_SHADER); }
