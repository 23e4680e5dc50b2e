#version 450
//@ variant none: debug=none
//@ variant names: debug=names
//@[none] lacks: Op*Name
//@[none] lacks: OpSource
//@ lacks: OpString
//@ lacks: OpLine
//@[names] has: OpSource GLSL 450
//@[names] has: OpMemberName %Data 0 "total"
//@[names] count 7: OpName
layout(constant_id = 0) const int factor = 2;
layout(binding = 0) buffer Data { int total; } data;
int scaled(int number) { int local = number * factor; return local; }
void main() { data.total = scaled(data.total); }
