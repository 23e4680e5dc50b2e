// The two sources of a blend share a location.
//@ has: %first Location 0 && %second Location 0 && %second Index 1
#version 450
layout(location = 0, index = 0) out vec4 first;
layout(location = 0, index = 1) out vec4 second;
void main() { first = second = vec4(1); }
