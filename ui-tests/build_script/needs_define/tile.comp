#version 450
layout(local_size_x = TILE) in;
void main() {}
