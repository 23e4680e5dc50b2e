#version 450
//@ variant plain:
//@ variant inverted: invert_y
//@[plain] lacks: OpFNegate
//@[inverted] has: $y = OpCompositeExtract %float $p 1 && $n = OpFNegate %float $y && $q = OpCompositeInsert %v4float $n $p 1 && OpStore * $q
//@[inverted] count 3: OpFNegate
layout(location = 0) in vec4 position;
void main() {
    gl_Position = position;
    gl_Position.x += 1.0;
    gl_Position.y += 1.0;
}
