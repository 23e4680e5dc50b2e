//@ stage vert:
//@ stage frag:
#version 450
#extension GL_EXT_spirv_intrinsics : require
#ifdef STAGE_VERT
layout(location = 0) out vec4 tint;
layout(location = 1) out mat2 turn;
layout(location = 3) out vec2 uv;
void main() { tint = vec4(1); turn = mat2(1); uv = vec2(0); }
#else
layout(location = 0) in spirv_type(id = 23, float, 4) tint;
layout(location = 1) in spirv_type(id = 24, vec2, 2) turn;
layout(location = 3) in spirv_type(id = 23, float, 3) uv; //~ error: reads `vec3` at location 3, but the vertex shader writes `vec2`
void main() {
    spirv_type(id = 23, float, 4) a = tint;
    spirv_type(id = 24, vec2, 2) b = turn;
    spirv_type(id = 23, float, 3) c = uv;
}
#endif
