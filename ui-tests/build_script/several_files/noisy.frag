#version 450
layout(location = 0) out vec4 color;

void main() {
    float sum;
    color = vec4(sum);
}
