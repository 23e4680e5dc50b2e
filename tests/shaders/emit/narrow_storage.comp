#version 450
//@ variant stored:
//@ variant optimized: optimize=performance
//@ variant computed: define=COMPUTE
//@ has: OpCapability StorageBuffer16BitAccess
//@ has: OpCapability UniformAndStorageBuffer8BitAccess
//@ has: OpCapability StoragePushConstant16
//@ has: OpExtension "SPV_KHR_8bit_storage"
//@ lacks: OpCapability Int8
//@ lacks: OpCapability Int16
//@[stored,optimized] lacks: OpCapability Float16
//@[computed] has: OpCapability Float16
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(binding = 0) buffer Halves { f16vec4 v; float16_t h; uint16_t u; } halves;
layout(binding = 1) uniform Bytes { u8vec4 v; } bytes;
layout(push_constant) uniform Push { int16_t i; } push;
void main() {
    halves.v.zx = f16vec2(vec2(halves.v.yw) + vec2(uvec4(bytes.v).xy));
    halves.u = uint16_t(uint(int(push.i)));
    halves.h = float16_t(0.5);
#ifdef COMPUTE
    halves.h *= halves.h;
#endif
}
