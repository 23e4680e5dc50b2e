#version 450
//@ options: debug=source optimize=performance
// The second value of `x` is never computed, so the debugger must not go on showing the first.
//@ has: $n = OpString "x" && $v = OpExtInst * DebugLocalVariable $n * && $u = OpUndef %float && DebugValue $v $u
//@ lacks: OpFMul
layout(location = 0) in vec2 place;
layout(location = 0) out float shade;
void main() {
    float x = place.x;
    shade = x;
    x = place.y * 3.0;
}
