#version 450
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(index);
}
