#version 450
#extension GL_NV_sample_mask_override_coverage : require
//@ has: OpCapability SampleMaskOverrideCoverageNV
//@ count 1: OpDecorate %gl_SampleMask OverrideCoverageNV
layout(override_coverage) out int gl_SampleMask[];
void main() { gl_SampleMask[0] = ~gl_SampleMaskIn[0]; }
