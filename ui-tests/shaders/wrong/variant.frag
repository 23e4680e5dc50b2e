#version 450
layout(location = 0) out vec4 color;

void main() {
#if SHADOWS && QUALITY > 1
    color = softShadow();
#else
    color = vec4(1);
#endif
}
