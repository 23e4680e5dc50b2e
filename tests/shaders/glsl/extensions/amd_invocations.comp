#version 450
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_AMD_gcn_shader : require
#extension GL_AMD_shader_ballot : require
//@ has: OpExtension "SPV_AMD_gcn_shader" && CubeFaceIndexAMD && CubeFaceCoordAMD && TimeAMD
//@ has: SwizzleInvocationsAMD && SwizzleInvocationsMaskedAMD && WriteInvocationAMD && MbcntAMD
//@ has: OpGroupFMin %v3float %uint_3 Reduce && OpGroupUMax %ulong %uint_3 InclusiveScan
//@ has: OpGroupIAddNonUniformAMD %int %uint_3 ExclusiveScan
layout(binding = 0) buffer Data { vec3 direction; int count; uint64_t time; };
void main() {
    direction = minInvocationsAMD(vec3(cubeFaceCoordAMD(direction), cubeFaceIndexAMD(direction)));
    time = maxInvocationsInclusiveScanAMD(timeAMD());
    count = addInvocationsExclusiveScanNonUniformAMD(swizzleInvocationsAMD(count, uvec4(1, 0, 3, 2)));
    count = writeInvocationAMD(swizzleInvocationsMaskedAMD(count, uvec3(31, 0, 1)), 5, mbcntAMD(time));
}
