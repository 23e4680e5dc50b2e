#version 460
//@ has: OpMemberDecorate %Surface 0 Flat
//@ lacks: OpMemberDecorate %Surface 1 Flat
layout(location = 0) in Surface {
    int material; //~ warning: cannot be interpolated //~ note: `flat`
    float shade;
} surface;
layout(location = 0) out vec4 color;

void main() { color = vec4(surface.material * surface.shade); }
