#version 450
//@ count 3: NoContraction
//@ has: $difference = OpFSub && OpDecorate $difference NoContraction
//@ has: OpMemberDecorate %gl_PerVertex 0 Invariant
layout(location = 0) in vec4 a;
layout(location = 0) out vec4 loose;
invariant gl_Position;
precise gl_Position;
void main() {
    vec4 feeds = a - a.yzwx;
    loose = a / 3.0;
    gl_Position = feeds * a + a;
}
