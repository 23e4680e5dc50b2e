#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node { float weight; };
layout(binding = 0) uniform sampler2D maps[2][2]; //~ error: no arrays of arrays of descriptors
layout(binding = 1) buffer Data { Node first; } data[2][3]; //~ error: no arrays of arrays of descriptors
layout(binding = 2) uniform sampler2D unused[2][2];
layout(location = 0) out Node node; //~ error: cannot pass a buffer reference between stages

void main() {
    node = data[1][2].first;
    gl_Position = textureLod(maps[0][1], vec2(0), 0);
}
