#version 450
layout(binding = 0) buffer A {
    layout(offset = 4) vec3 odd; //~ error: the offset of `odd` is 4, expected a multiple of 16 //~ help: 16
};
layout(binding = 1) buffer B {
    vec4 first; //~ label: 16 bytes from offset 0
    layout(offset = 12) float inside; //~ error: `inside` at offset 12 overlaps `first`
};
layout(binding = 2) buffer C {
    layout(offset = 64) float fixed_size;
    layout(offset = 0) float open[]; //~ error: `open` at offset 0 overlaps `fixed_size`
};
layout(binding = 3) buffer D {
    vec4 huge[2000000000]; //~ error: smaller than 4 GiB
};
void main() {}
