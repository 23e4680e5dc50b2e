#version 450
layout(depth_any) out float gl_FragDepth;
layout(origin_upper_left) in vec4 gl_FragCoord;
void early() { gl_FragDepth = gl_FragCoord.z; }
layout(depth_any) out float gl_FragDepth;
layout(depth_less) out float gl_FragDepth; //~ error: all redeclarations of `gl_FragDepth` must have the same layout
in vec4 gl_FragCoord;                      //~ error: all redeclarations of `gl_FragCoord` must have the same layout
void main() {}
