#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_ray_qeury : require //~ error: `GL_EXT_ray_qeury` is not supported //~ help: GL_EXT_ray_query
#extension GL_ACME_unknown : enable //~ warning: is not supported
layout(binding = 0) buffer B { float16_t h; float f; };
void before() {
    f = float(h);
    h = float16_t(f);
    h = h + h; //~ error: can only be stored in a buffer and converted
    float16_t local; //~ error: can only be stored
}
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
void during() { h = h + 1.0hf; }
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : disable
void main() { h = -h; } //~ error: can only be stored
