#version 450
//@ variant old: target=vulkan1.1
//@ variant debug: target=vulkan1.3 debug=source
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_cooperative_matrix : require
//@ has: OpCapability Float8EXT && OpCapability Float8CooperativeMatrixEXT && OpCapability StorageBuffer8BitAccess
//@ has: OpTypeFloat 8 Float8E4M3EXT && OpTypeFloat 8 Float8E5M2EXT && OpMemberDecorate %Data 1 Offset 4
//@ count 4: SaturatedToLargestFloat8NormalConversionEXT
//@ has: OpCapability CooperativeMatrixLayoutsARM
layout(local_size_x = 32) in;
layout(constant_id = 0) const floate4m3_t SCALE = floate4m3_t(1.5);
layout(binding = 0) buffer Data { floate4m3_t one; fe5m2vec4 four; vec4 wide; fe4m3vec4 weights[]; };
// 448 is the greatest, and the neighbours of 17 are 16 and 18.
float limits[int(floate4m3_t(450.0)) == 448 && int(floate4m3_t(17)) == 16 && int(floate5m2_t(57344)) == 57344 ? 1 : -1];
float least[float(uintBitsToFloate4m3EXT(uint8_t(1))) == 1.0 / 512 && isnan(float(floate4m3_t(500))) ? 1 : -1];
#define MATRIX(type) coopmat<type, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>
floate4m3_t pick(bool first, floate4m3_t a, floate4m3_t b) { return first ? a : b; }
void main() {
    bfloat16_t brain = one;
    f16vec4 halves = four;
    wide += halves * float(brain) * SCALE;
    one = pick(wide.x > 0, floate4m3_t(four.y), floate4m3_t(int8_t(four.z)));
    four.xy = intBitsToFloate5m2EXT(floate4m3BitsToIntEXT(weights[0].wz));
    saturatedConvertEXT(four, wide);
    saturatedConvertEXT(weights[1].yx, ivec2(wide));
    saturatedConvertEXT(one, 1e9);
    MATRIX(floate4m3_t) narrow;
    coopMatLoad(narrow, weights, 0, 1, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM);
    saturatedConvertEXT(narrow, MATRIX(float)(MATRIX(floate5m2_t)(narrow)) * 2.0);
    coopMatStore(narrow, weights, 0, 4, gl_CooperativeMatrixLayoutRowMajor);
}
