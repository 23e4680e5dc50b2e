#version 450
//@ has: OpExecutionMode %main DepthReplacing
//@ has: OpExecutionMode %main DepthGreater
layout(depth_greater) out float gl_FragDepth;
void main() {
    gl_FragDepth = gl_FragCoord.z + 0.1;
    for (int i = 0; i < gl_SampleMask.length(); i++) gl_SampleMask[i] = gl_SampleMaskIn[i];
}
