#version 450
layout(location = 2, component = 2) out vec3 long_one; //~ error: cannot start at component 2
layout(location = 3, component = 1) out double odd; //~ error: a `double` cannot start at component 1
out Half { layout(location = 8) vec4 a; vec4 b; } half_placed; //~ error: each of its members needs a `location`
layout(location = 10) out Many { layout(location = 10) vec4 a; } many[2]; //~ error: cannot have locations
void main() {}
