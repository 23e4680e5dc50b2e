#version 460
void main() {
    int i = gl_VertexIndex;
    break; //~ error: must be in a loop or a `switch`
    discard; //~ error: not available in vertex shaders
    case 1: //~ error: must stand directly in a `switch`
    switch (1.0) { default: break; } //~ error: must be an integer
    switch (i) {
        i++; //~ error: before its first label
        case 1: continue; //~ error: must be in a loop
        case 1: break; //~ error: already has this label
        case i: break; //~ error: must be a constant expression
        case 2: { case 3: break; } //~ error: must stand directly
        default: //~ error: needs a statement
    }
    [[unroll]] for (;;) {} //~ error: is not enabled //~ help: GL_EXT_control_flow_attributes
    i = gl_VertexID; //~ error: Vulkan does not have `gl_VertexID` //~ help: gl_VertexIndex
}
