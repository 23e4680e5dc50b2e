//@ lacks: Aliased $
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node { float weight; };
layout(binding = 0) buffer Data { Node a, b; };

void clear(const Node nodes[2]) { nodes[1].weight = 0; }

void main() { clear(Node[](a, b)); }
