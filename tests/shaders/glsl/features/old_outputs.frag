#version 330
//@ options: auto_bind
//@ has: OpDecorate %gl_FragData Location 0
//@ has: OpTypeArray %v4float %uint_2
varying vec4 color;
void main() {
    gl_FragData[0] = color;
    gl_FragData[1] = color.bgra;
}
