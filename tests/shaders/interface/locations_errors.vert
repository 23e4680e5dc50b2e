#version 450
layout(location = 0) in mat4 model; //~ label: 0 to 3
layout(location = 3) in vec4 color; //~ error: the inputs `model` and `color` overlap at location 3
layout(location = 0) out vec2 low;
layout(location = 0, component = 1) out float middle; //~ error: overlap at location 0
layout(location = 0, component = 2) out int number; //~ error: components of different types
layout(location = 1) out float smooth_one;
layout(location = 1, component = 1) flat out float flat_one; //~ error: not interpolated alike
layout(location = 100) out vec4 endless[5000]; //~ error: runs past the last location
void main() {}
