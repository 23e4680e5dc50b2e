#version 450
#define LUMA(c) dot(c.rgb, WEIGHTS)
layout(location = 0) out vec4 color;

void main() {
    color = vec4(LUMA(color));
}
