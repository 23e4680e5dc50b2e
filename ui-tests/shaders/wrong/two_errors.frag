#version 450
layout(location = 0) out vec4 color;

void main() {
    float brightness = 0.5;
    color = vec4(brightnes);
    color.rgb = vec2(1.0);
}
