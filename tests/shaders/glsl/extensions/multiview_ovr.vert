#version 450
//@ variant right:
//@ variant wrong: define=WRONG
#extension GL_OVR_multiview2 : require
#extension GL_EXT_multiview : require
//@[right] has: OpCapability MultiView && BuiltIn ViewIndex && OpConvertUToF && OpConvertSToF
layout(num_views = 2) in;
void main() {
    gl_Position = vec4(gl_ViewID_OVR, gl_ViewIndex, 0, 1);
#ifdef WRONG
    int view = gl_ViewID_OVR; //~[wrong] error: found `uint`
#endif
}
