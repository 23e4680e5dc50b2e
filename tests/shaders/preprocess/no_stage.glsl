#version 450
//@ error: cannot tell which stage
void main() {}
