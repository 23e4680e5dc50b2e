//! The table of built-in constants. No device is known at compile time, so the limits are those that glslc assumes.

use crate::dialect::Feature::{self, *};
use crate::symbol::NameTable;
use crate::types::{ConstId, Constants, Scalar, TypeId};

pub(super) struct Constant {
    scalar: Scalar,
    values: Values,
    pub(super) feature: Feature,
}

enum Values {
    One(i32),
    Three([i32; 3]),
}

impl Constant {
    pub(super) fn value(&self, constants: &mut Constants) -> ConstId {
        match self.values {
            Values::One(value) => constants.scalar(self.scalar, value as u64),
            Values::Three(values) => {
                let components = values.map(|value| constants.scalar(self.scalar, value as u64));
                constants.composite(TypeId::vector(self.scalar, 3), &components)
            }
        }
    }
}

const fn int(value: i32, feature: Feature) -> Constant {
    Constant { scalar: Scalar::I32, values: Values::One(value), feature }
}

const fn uint(value: i32, feature: Feature) -> Constant {
    Constant { scalar: Scalar::U32, values: Values::One(value), feature }
}

const fn limit(value: i32) -> Constant {
    int(value, Always)
}

pub(super) static CONSTANTS: NameTable<Constant, 256> = NameTable::new(&[
    ("gl_MaxVertexAttribs", limit(16)),
    ("gl_MaxVertexUniformVectors", limit(256)),
    ("gl_MaxVertexUniformComponents", limit(4096)),
    ("gl_MaxVertexOutputComponents", limit(64)),
    ("gl_MaxVertexOutputVectors", limit(16)),
    ("gl_MaxVaryingComponents", limit(60)),
    ("gl_MaxVaryingFloats", limit(64)),
    ("gl_MaxVaryingVectors", limit(15)),
    ("gl_MaxVertexTextureImageUnits", limit(16)),
    ("gl_MaxVertexImageUniforms", limit(0)),
    ("gl_MaxVertexAtomicCounters", limit(0)),
    ("gl_MaxVertexAtomicCounterBuffers", limit(0)),
    ("gl_MaxTessPatchComponents", limit(120)),
    ("gl_MaxPatchVertices", limit(32)),
    ("gl_MaxTessGenLevel", limit(64)),
    ("gl_MaxTessControlInputComponents", limit(128)),
    ("gl_MaxTessControlOutputComponents", limit(128)),
    ("gl_MaxTessControlTextureImageUnits", limit(16)),
    ("gl_MaxTessControlUniformComponents", limit(1024)),
    ("gl_MaxTessControlTotalOutputComponents", limit(4096)),
    ("gl_MaxTessControlImageUniforms", limit(0)),
    ("gl_MaxTessControlAtomicCounters", limit(0)),
    ("gl_MaxTessControlAtomicCounterBuffers", limit(0)),
    ("gl_MaxTessEvaluationInputComponents", limit(128)),
    ("gl_MaxTessEvaluationOutputComponents", limit(128)),
    ("gl_MaxTessEvaluationTextureImageUnits", limit(16)),
    ("gl_MaxTessEvaluationUniformComponents", limit(1024)),
    ("gl_MaxTessEvaluationImageUniforms", limit(0)),
    ("gl_MaxTessEvaluationAtomicCounters", limit(0)),
    ("gl_MaxTessEvaluationAtomicCounterBuffers", limit(0)),
    ("gl_MaxGeometryInputComponents", limit(64)),
    ("gl_MaxGeometryOutputComponents", limit(128)),
    ("gl_MaxGeometryImageUniforms", limit(0)),
    ("gl_MaxGeometryTextureImageUnits", limit(16)),
    ("gl_MaxGeometryOutputVertices", limit(256)),
    ("gl_MaxGeometryTotalOutputComponents", limit(1024)),
    ("gl_MaxGeometryUniformComponents", limit(512)),
    ("gl_MaxGeometryVaryingComponents", limit(60)),
    ("gl_MaxGeometryAtomicCounters", limit(0)),
    ("gl_MaxGeometryAtomicCounterBuffers", limit(0)),
    ("gl_MaxFragmentImageUniforms", limit(8)),
    ("gl_MaxFragmentInputComponents", limit(128)),
    ("gl_MaxFragmentInputVectors", limit(15)),
    ("gl_MaxFragmentUniformVectors", limit(256)),
    ("gl_MaxFragmentUniformComponents", limit(1024)),
    ("gl_MaxFragmentAtomicCounters", limit(8)),
    ("gl_MaxFragmentAtomicCounterBuffers", limit(0)),
    ("gl_MaxDrawBuffers", limit(8)),
    ("gl_MaxDualSourceDrawBuffersEXT", limit(1)),
    ("gl_MaxTextureImageUnits", limit(16)),
    ("gl_MaxProgramTexelOffset", limit(7)),
    ("gl_MaxImageUnits", limit(8)),
    ("gl_MaxSamples", limit(4)),
    ("gl_MaxImageSamples", limit(0)),
    ("gl_MaxClipDistances", limit(8)),
    ("gl_MaxCullDistances", limit(8)),
    ("gl_MaxViewports", limit(16)),
    ("gl_MaxComputeImageUniforms", limit(8)),
    ("gl_MaxComputeUniformComponents", limit(512)),
    ("gl_MaxComputeTextureImageUnits", limit(16)),
    ("gl_MaxComputeAtomicCounters", limit(8)),
    ("gl_MaxComputeAtomicCounterBuffers", limit(1)),
    ("gl_MaxCombinedTextureImageUnits", limit(80)),
    ("gl_MaxCombinedImageUniforms", limit(8)),
    ("gl_MaxCombinedImageUnitsAndFragmentOutputs", limit(8)),
    ("gl_MaxCombinedShaderOutputResources", limit(8)),
    ("gl_MaxCombinedAtomicCounters", limit(8)),
    ("gl_MaxCombinedAtomicCounterBuffers", limit(1)),
    ("gl_MaxCombinedClipAndCullDistances", limit(8)),
    ("gl_MaxAtomicCounterBindings", limit(1)),
    ("gl_MaxAtomicCounterBufferSize", limit(32)),
    ("gl_MaxTransformFeedbackBuffers", limit(4)),
    ("gl_MaxTransformFeedbackInterleavedComponents", limit(64)),
    ("gl_MinProgramTexelOffset", limit(-8)),
    (
        "gl_MaxComputeWorkGroupCount",
        Constant { scalar: Scalar::I32, values: Values::Three([65535, 65535, 65535]), feature: Always },
    ),
    (
        "gl_MaxComputeWorkGroupSize",
        Constant { scalar: Scalar::I32, values: Values::Three([1024, 1024, 64]), feature: Always },
    ),
    ("gl_ScopeDevice", int(1, MemoryScopes)),
    ("gl_ScopeWorkgroup", int(2, MemoryScopes)),
    ("gl_ScopeSubgroup", int(3, MemoryScopes)),
    ("gl_ScopeInvocation", int(4, MemoryScopes)),
    ("gl_ScopeQueueFamily", int(5, MemoryScopes)),
    ("gl_ScopeShaderCallEXT", int(6, RayTracing)),
    ("gl_SemanticsRelaxed", int(0x0, MemoryScopes)),
    ("gl_SemanticsAcquire", int(0x2, MemoryScopes)),
    ("gl_SemanticsRelease", int(0x4, MemoryScopes)),
    ("gl_SemanticsAcquireRelease", int(0x8, MemoryScopes)),
    ("gl_SemanticsMakeAvailable", int(0x2000, MemoryScopes)),
    ("gl_SemanticsMakeVisible", int(0x4000, MemoryScopes)),
    ("gl_SemanticsVolatile", int(0x8000, MemoryScopes)),
    ("gl_StorageSemanticsNone", int(0x0, MemoryScopes)),
    ("gl_StorageSemanticsBuffer", int(0x40, MemoryScopes)),
    ("gl_StorageSemanticsShared", int(0x100, MemoryScopes)),
    ("gl_StorageSemanticsImage", int(0x800, MemoryScopes)),
    ("gl_StorageSemanticsOutput", int(0x1000, MemoryScopes)),
    ("gl_RayFlagsNoneEXT", uint(0, Rays)),
    ("gl_RayFlagsOpaqueEXT", uint(1, Rays)),
    ("gl_RayFlagsNoOpaqueEXT", uint(2, Rays)),
    ("gl_RayFlagsTerminateOnFirstHitEXT", uint(4, Rays)),
    ("gl_RayFlagsSkipClosestHitShaderEXT", uint(8, Rays)),
    ("gl_RayFlagsCullBackFacingTrianglesEXT", uint(16, Rays)),
    ("gl_RayFlagsCullFrontFacingTrianglesEXT", uint(32, Rays)),
    ("gl_RayFlagsCullOpaqueEXT", uint(64, Rays)),
    ("gl_RayFlagsCullNoOpaqueEXT", uint(128, Rays)),
    ("gl_RayFlagsSkipTrianglesEXT", uint(256, PrimitiveCulling)),
    ("gl_RayFlagsSkipAABBEXT", uint(512, PrimitiveCulling)),
    ("gl_RayFlagsForceOpacityMicromap2StateEXT", uint(1024, OpacityMicromap)),
    ("gl_RayFlagsNoneNV", uint(0, RayTracingNv)),
    ("gl_RayFlagsOpaqueNV", uint(1, RayTracingNv)),
    ("gl_RayFlagsNoOpaqueNV", uint(2, RayTracingNv)),
    ("gl_RayFlagsTerminateOnFirstHitNV", uint(4, RayTracingNv)),
    ("gl_RayFlagsSkipClosestHitShaderNV", uint(8, RayTracingNv)),
    ("gl_RayFlagsCullBackFacingTrianglesNV", uint(16, RayTracingNv)),
    ("gl_RayFlagsCullFrontFacingTrianglesNV", uint(32, RayTracingNv)),
    ("gl_RayFlagsCullOpaqueNV", uint(64, RayTracingNv)),
    ("gl_RayFlagsCullNoOpaqueNV", uint(128, RayTracingNv)),
    ("gl_HitKindFrontFacingTriangleEXT", uint(0xfe, Rays)),
    ("gl_HitKindBackFacingTriangleEXT", uint(0xff, Rays)),
    ("gl_RayQueryCommittedIntersectionNoneEXT", uint(0, RayQuery)),
    ("gl_RayQueryCommittedIntersectionTriangleEXT", uint(1, RayQuery)),
    ("gl_RayQueryCommittedIntersectionGeneratedEXT", uint(2, RayQuery)),
    ("gl_RayQueryCandidateIntersectionTriangleEXT", uint(0, RayQuery)),
    ("gl_RayQueryCandidateIntersectionAABBEXT", uint(1, RayQuery)),
    ("gl_ShadingRateFlag2VerticalPixelsEXT", int(1, ShadingRate)),
    ("gl_ShadingRateFlag4VerticalPixelsEXT", int(2, ShadingRate)),
    ("gl_ShadingRateFlag2HorizontalPixelsEXT", int(4, ShadingRate)),
    ("gl_ShadingRateFlag4HorizontalPixelsEXT", int(8, ShadingRate)),
    ("gl_MatrixUseA", int(0, CooperativeMatrix)),
    ("gl_MatrixUseB", int(1, CooperativeMatrix)),
    ("gl_MatrixUseAccumulator", int(2, CooperativeMatrix)),
    ("gl_CooperativeMatrixLayoutRowMajor", int(0, CooperativeMatrix)),
    ("gl_CooperativeMatrixLayoutColumnMajor", int(1, CooperativeMatrix)),
    ("gl_CooperativeMatrixLayoutRowBlockedInterleavedARM", int(4202, CooperativeMatrix)),
    ("gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM", int(4203, CooperativeMatrix)),
    ("gl_MatrixOperandsSaturatingAccumulation", int(0x10, CooperativeMatrix)),
]);
