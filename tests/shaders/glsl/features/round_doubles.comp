#version 450
// The device tests cannot check the ties of doubles, so this holds the instruction that decides them.
//@ has: OpExtInst %v2double * RoundEven
layout(binding = 0) buffer Numbers { dvec2 value; };
void main() { value = roundEven(value); }
