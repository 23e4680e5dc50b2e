//! The table of built-in variables that are in no block.

use spirv::BuiltIn::{self, *};
use spirv::StorageClass;

use crate::check::glsl::stages::Stages;
use crate::dialect::Feature;
use crate::symbol::NameTable;
use crate::types::Length::{self, Fixed, Open};
use crate::types::{Scalar, Traits, TypeId};

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub(super) built_in: BuiltIn,
    pub(super) class: StorageClass,
    /// That of an element, if there is a length.
    pub(super) ty: TypeId,
    pub(super) length: Option<Length>,
    pub(super) traits: Traits,
    pub(super) stages: Stages,
    pub(super) feature: Feature,
}

impl Variable {
    pub(super) const fn array(self, length: Length) -> Self {
        Self { length: Some(length), ..self }
    }

    pub(super) const fn needs(self, feature: Feature) -> Self {
        Self { feature, ..self }
    }

    const fn with(self, traits: Traits) -> Self {
        Self { traits, ..self }
    }
}

const fn input(built_in: BuiltIn, ty: TypeId, stages: Stages) -> Variable {
    Variable { class: StorageClass::Input, ..output(built_in, ty, stages) }
}

pub(super) const fn output(built_in: BuiltIn, ty: TypeId, stages: Stages) -> Variable {
    let class = StorageClass::Output;
    Variable { built_in, class, ty, length: None, traits: Traits::NONE, stages, feature: Feature::Always }
}

const BOOL: TypeId = TypeId::BOOL;
const INT: TypeId = TypeId::I32;
const UINT: TypeId = TypeId::U32;
const FLOAT: TypeId = TypeId::F32;
const IVEC2: TypeId = TypeId::vector(Scalar::I32, 2);
const UVEC2: TypeId = TypeId::vector(Scalar::U32, 2);
const UVEC3: TypeId = TypeId::vector(Scalar::U32, 3);
const UVEC4: TypeId = TypeId::vector(Scalar::U32, 4);
const VEC2: TypeId = TypeId::vector(Scalar::F32, 2);
const VEC3: TypeId = TypeId::vector(Scalar::F32, 3);
pub(super) const VEC4: TypeId = TypeId::vector(Scalar::F32, 4);
const MAT4X3: TypeId = TypeId::matrix(Scalar::F32, 4, 3);

/// Rows of one name are neighbours.
#[rustfmt::skip]
pub(super) static VARIABLES: NameTable<Variable, 256> = NameTable::new(&[
    // Vertices and primitives
    ("gl_VertexIndex", input(VertexIndex, INT, Stages::VERT)),
    ("gl_InstanceIndex", input(InstanceIndex, INT, Stages::VERT)),
    ("gl_VertexID", input(VertexId, INT, Stages::VERT)),
    ("gl_InstanceID", input(InstanceId, INT, Stages::VERT)),
    ("gl_InstanceID", input(InstanceId, INT, Stages::HIT).needs(Feature::RayTracing)),
    ("gl_InstanceID", input(InstanceId, INT, Stages::HIT).needs(Feature::RayTracingNv)),
    ("gl_BaseVertex", input(BaseVertex, INT, Stages::VERT).needs(Feature::Glsl460)),
    ("gl_BaseInstance", input(BaseInstance, INT, Stages::VERT).needs(Feature::Glsl460)),
    ("gl_DrawID", input(DrawIndex, INT, Stages::VERT.with(Stages::TASK).with(Stages::MESH)).needs(Feature::Glsl460)),
    ("gl_BaseVertexARB", input(BaseVertex, INT, Stages::VERT).needs(Feature::ArbDrawParameters)),
    ("gl_BaseInstanceARB", input(BaseInstance, INT, Stages::VERT).needs(Feature::ArbDrawParameters)),
    ("gl_DrawIDARB", input(DrawIndex, INT, Stages::VERT.with(Stages::TASK).with(Stages::MESH)).needs(Feature::ArbDrawParameters)),
    ("gl_PatchVerticesIn", input(PatchVertices, INT, Stages::TESC.with(Stages::TESE))),
    ("gl_InvocationID", input(InvocationId, INT, Stages::TESC.with(Stages::GEOM))),
    ("gl_TessCoord", input(TessCoord, VEC3, Stages::TESE)),
    ("gl_TessLevelOuter", output(TessLevelOuter, FLOAT, Stages::TESC).array(Fixed(4)).with(Traits::PATCH)),
    ("gl_TessLevelOuter", input(TessLevelOuter, FLOAT, Stages::TESE).array(Fixed(4)).with(Traits::PATCH)),
    ("gl_TessLevelInner", output(TessLevelInner, FLOAT, Stages::TESC).array(Fixed(2)).with(Traits::PATCH)),
    ("gl_TessLevelInner", input(TessLevelInner, FLOAT, Stages::TESE).array(Fixed(2)).with(Traits::PATCH)),
    ("gl_PrimitiveIDIn", input(PrimitiveId, INT, Stages::GEOM)),
    ("gl_PrimitiveID", input(PrimitiveId, INT, Stages::TESC.with(Stages::TESE).with(Stages::HIT))),
    ("gl_PrimitiveID", output(PrimitiveId, INT, Stages::GEOM)),
    ("gl_PrimitiveID", input(PrimitiveId, INT, Stages::FRAG).needs(Feature::Geometry)),
    ("gl_PrimitiveID", input(PrimitiveId, INT, Stages::FRAG).needs(Feature::Mesh)),
    ("gl_Layer", output(Layer, INT, Stages::GEOM).needs(Feature::Geometry)),
    ("gl_Layer", input(Layer, INT, Stages::FRAG).needs(Feature::Geometry)),
    ("gl_Layer", output(Layer, INT, Stages::VERT.with(Stages::TESE)).needs(Feature::LayerFromVertex)),
    ("gl_Layer", output(Layer, INT, Stages::VERT.with(Stages::TESE)).needs(Feature::ViewportMask)),
    ("gl_ViewportIndex", output(ViewportIndex, INT, Stages::GEOM).needs(Feature::Viewports)),
    ("gl_ViewportIndex", input(ViewportIndex, INT, Stages::FRAG).needs(Feature::Viewports)),
    ("gl_ViewportIndex", output(ViewportIndex, INT, Stages::VERT.with(Stages::TESE)).needs(Feature::LayerFromVertex)),
    ("gl_ViewportIndex", output(ViewportIndex, INT, Stages::LAST_VERTEX).needs(Feature::ViewportMask)),
    ("gl_ViewportMask", output(ViewportMaskNV, INT, Stages::LAST_VERTEX).array(Open).needs(Feature::ViewportMask)),
    ("gl_PrimitiveShadingRateEXT", output(PrimitiveShadingRateKHR, INT, Stages::VERT.with(Stages::GEOM)).needs(Feature::ShadingRate)),
    ("gl_PrimitivePointIndicesEXT", output(PrimitivePointIndicesEXT, UINT, Stages::MESH).array(Open).with(Traits::ARRAYED)),
    ("gl_PrimitiveLineIndicesEXT", output(PrimitiveLineIndicesEXT, UVEC2, Stages::MESH).array(Open).with(Traits::ARRAYED)),
    ("gl_PrimitiveTriangleIndicesEXT", output(PrimitiveTriangleIndicesEXT, UVEC3, Stages::MESH).array(Open).with(Traits::ARRAYED)),
    ("gl_ViewIndex", input(ViewIndex, INT, Stages::GRAPHICS.with(Stages::TASK)).needs(Feature::Multiview)),
    ("gl_ViewID_OVR", input(ViewIndex, INT, Stages::GRAPHICS).needs(Feature::MultiviewOvr)),
    ("gl_DeviceIndex", input(DeviceIndex, INT, Stages::ALL).needs(Feature::DeviceGroup)),
    // Fragments
    ("gl_FragCoord", input(FragCoord, VEC4, Stages::FRAG)),
    ("gl_FrontFacing", input(FrontFacing, BOOL, Stages::FRAG)),
    ("gl_PointCoord", input(PointCoord, VEC2, Stages::FRAG)),
    ("gl_HelperInvocation", input(HelperInvocation, BOOL, Stages::FRAG)),
    ("gl_FragDepth", output(FragDepth, FLOAT, Stages::FRAG)),
    ("gl_FragDepthEXT", output(FragDepth, FLOAT, Stages::FRAG)),
    ("gl_ClipDistance", input(ClipDistance, FLOAT, Stages::FRAG).array(Open).needs(Feature::ClipDistance)),
    ("gl_CullDistance", input(CullDistance, FLOAT, Stages::FRAG).array(Open).needs(Feature::CullDistance)),
    ("gl_SampleID", input(SampleId, INT, Stages::FRAG).needs(Feature::SampleVariables)),
    ("gl_SamplePosition", input(SamplePosition, VEC2, Stages::FRAG).needs(Feature::SampleVariables)),
    ("gl_SampleMaskIn", input(SampleMask, INT, Stages::FRAG).array(Open).needs(Feature::SampleVariables)),
    ("gl_SampleMask", output(SampleMask, INT, Stages::FRAG).array(Open).needs(Feature::SampleVariables)),
    ("gl_FragStencilRefARB", output(FragStencilRefEXT, INT, Stages::FRAG).needs(Feature::StencilExport)),
    ("gl_FragSizeEXT", input(FragSizeEXT, IVEC2, Stages::FRAG).needs(Feature::FragmentDensity)),
    ("gl_FragInvocationCountEXT", input(FragInvocationCountEXT, INT, Stages::FRAG).needs(Feature::FragmentDensity)),
    ("gl_ShadingRateEXT", input(ShadingRateKHR, INT, Stages::FRAG).needs(Feature::ShadingRate)),
    ("gl_BaryCoordEXT", input(BaryCoordKHR, VEC3, Stages::FRAG).needs(Feature::Barycentric)),
    ("gl_BaryCoordNoPerspEXT", input(BaryCoordNoPerspKHR, VEC3, Stages::FRAG).needs(Feature::Barycentric)),
    ("gl_BaryCoordNV", input(BaryCoordKHR, VEC3, Stages::FRAG).needs(Feature::BarycentricNv)),
    ("gl_BaryCoordNoPerspNV", input(BaryCoordNoPerspKHR, VEC3, Stages::FRAG).needs(Feature::BarycentricNv)),
    ("gl_BaryCoordNoPerspAMD", input(BaryCoordNoPerspAMD, VEC2, Stages::FRAG).needs(Feature::ExplicitVertex)),
    ("gl_BaryCoordNoPerspCentroidAMD", input(BaryCoordNoPerspCentroidAMD, VEC2, Stages::FRAG).needs(Feature::ExplicitVertex)),
    ("gl_BaryCoordNoPerspSampleAMD", input(BaryCoordNoPerspSampleAMD, VEC2, Stages::FRAG).needs(Feature::ExplicitVertex)),
    ("gl_BaryCoordSmoothAMD", input(BaryCoordSmoothAMD, VEC2, Stages::FRAG).needs(Feature::ExplicitVertex)),
    ("gl_BaryCoordSmoothCentroidAMD", input(BaryCoordSmoothCentroidAMD, VEC2, Stages::FRAG).needs(Feature::ExplicitVertex)),
    ("gl_BaryCoordSmoothSampleAMD", input(BaryCoordSmoothSampleAMD, VEC2, Stages::FRAG).needs(Feature::ExplicitVertex)),
    ("gl_BaryCoordPullModelAMD", input(BaryCoordPullModelAMD, VEC3, Stages::FRAG).needs(Feature::ExplicitVertex)),
    ("gl_FragmentSizeNV", input(FragSizeEXT, IVEC2, Stages::FRAG).needs(Feature::ShadingRateImage)),
    ("gl_InvocationsPerPixelNV", input(FragInvocationCountEXT, INT, Stages::FRAG).needs(Feature::ShadingRateImage)),
    ("gl_FragFullyCoveredNV", input(FullyCoveredEXT, BOOL, Stages::FRAG).needs(Feature::FullyCovered)),
    // Workgroups and subgroups
    ("gl_NumWorkGroups", input(NumWorkgroups, UVEC3, Stages::WORKGROUP)),
    ("gl_WorkGroupID", input(WorkgroupId, UVEC3, Stages::WORKGROUP)),
    ("gl_LocalInvocationID", input(LocalInvocationId, UVEC3, Stages::WORKGROUP)),
    ("gl_GlobalInvocationID", input(GlobalInvocationId, UVEC3, Stages::WORKGROUP)),
    ("gl_LocalInvocationIndex", input(LocalInvocationIndex, UINT, Stages::WORKGROUP)),
    ("gl_NumSubgroups", input(NumSubgroups, UINT, Stages::WORKGROUP).needs(Feature::SubgroupBasic)),
    ("gl_SubgroupID", input(SubgroupId, UINT, Stages::WORKGROUP).needs(Feature::SubgroupBasic)),
    ("gl_SubgroupSize", input(SubgroupSize, UINT, Stages::ALL).needs(Feature::SubgroupBasic)),
    ("gl_SubgroupInvocationID", input(SubgroupLocalInvocationId, UINT, Stages::ALL).needs(Feature::SubgroupBasic)),
    ("gl_SubGroupSizeARB", input(SubgroupSize, UINT, Stages::ALL).needs(Feature::ArbBallot)),
    ("gl_SubGroupInvocationARB", input(SubgroupLocalInvocationId, UINT, Stages::ALL).needs(Feature::ArbBallot)),
    ("gl_SubgroupEqMask", input(SubgroupEqMask, UVEC4, Stages::ALL).needs(Feature::SubgroupBallot)),
    ("gl_SubgroupGeMask", input(SubgroupGeMask, UVEC4, Stages::ALL).needs(Feature::SubgroupBallot)),
    ("gl_SubgroupGtMask", input(SubgroupGtMask, UVEC4, Stages::ALL).needs(Feature::SubgroupBallot)),
    ("gl_SubgroupLeMask", input(SubgroupLeMask, UVEC4, Stages::ALL).needs(Feature::SubgroupBallot)),
    ("gl_SubgroupLtMask", input(SubgroupLtMask, UVEC4, Stages::ALL).needs(Feature::SubgroupBallot)),
    ("gl_SubGroupEqMaskARB", input(SubgroupEqMask, UVEC4, Stages::ALL).needs(Feature::ArbBallot)),
    ("gl_SubGroupGeMaskARB", input(SubgroupGeMask, UVEC4, Stages::ALL).needs(Feature::ArbBallot)),
    ("gl_SubGroupGtMaskARB", input(SubgroupGtMask, UVEC4, Stages::ALL).needs(Feature::ArbBallot)),
    ("gl_SubGroupLeMaskARB", input(SubgroupLeMask, UVEC4, Stages::ALL).needs(Feature::ArbBallot)),
    ("gl_SubGroupLtMaskARB", input(SubgroupLtMask, UVEC4, Stages::ALL).needs(Feature::ArbBallot)),
    // Processors
    ("gl_WarpsPerSMNV", input(WarpsPerSMNV, UINT, Stages::ALL).needs(Feature::SmBuiltIns)),
    ("gl_SMCountNV", input(SMCountNV, UINT, Stages::ALL).needs(Feature::SmBuiltIns)),
    ("gl_WarpIDNV", input(WarpIDNV, UINT, Stages::ALL).needs(Feature::SmBuiltIns)),
    ("gl_SMIDNV", input(SMIDNV, UINT, Stages::ALL).needs(Feature::SmBuiltIns)),
    ("gl_CoreIDARM", input(CoreIDARM, UINT, Stages::ALL).needs(Feature::CoreBuiltIns)),
    ("gl_CoreCountARM", input(CoreCountARM, UINT, Stages::ALL).needs(Feature::CoreBuiltIns)),
    ("gl_CoreMaxIDARM", input(CoreMaxIDARM, UINT, Stages::ALL).needs(Feature::CoreBuiltIns)),
    ("gl_WarpIDARM", input(WarpIDARM, UINT, Stages::ALL).needs(Feature::CoreBuiltIns)),
    ("gl_WarpMaxIDARM", input(WarpMaxIDARM, UINT, Stages::ALL).needs(Feature::CoreBuiltIns)),
    // Rays
    ("gl_LaunchIDEXT", input(LaunchIdKHR, UVEC3, Stages::RAY_TRACING).needs(Feature::RayTracing)),
    ("gl_LaunchSizeEXT", input(LaunchSizeKHR, UVEC3, Stages::RAY_TRACING).needs(Feature::RayTracing)),
    ("gl_InstanceCustomIndexEXT", input(InstanceCustomIndexKHR, INT, Stages::HIT).needs(Feature::RayTracing)),
    ("gl_GeometryIndexEXT", input(RayGeometryIndexKHR, INT, Stages::HIT).needs(Feature::RayTracing)),
    ("gl_WorldRayOriginEXT", input(WorldRayOriginKHR, VEC3, Stages::RAY).needs(Feature::RayTracing)),
    ("gl_WorldRayDirectionEXT", input(WorldRayDirectionKHR, VEC3, Stages::RAY).needs(Feature::RayTracing)),
    ("gl_ObjectRayOriginEXT", input(ObjectRayOriginKHR, VEC3, Stages::HIT).needs(Feature::RayTracing)),
    ("gl_ObjectRayDirectionEXT", input(ObjectRayDirectionKHR, VEC3, Stages::HIT).needs(Feature::RayTracing)),
    ("gl_RayTminEXT", input(RayTminKHR, FLOAT, Stages::RAY).needs(Feature::RayTracing)),
    ("gl_RayTmaxEXT", input(RayTmaxKHR, FLOAT, Stages::RAY).needs(Feature::RayTracing)),
    ("gl_IncomingRayFlagsEXT", input(IncomingRayFlagsKHR, UINT, Stages::RAY).needs(Feature::RayTracing)),
    ("gl_HitTEXT", input(RayTmaxKHR, FLOAT, Stages::RAHIT.with(Stages::RCHIT)).needs(Feature::RayTracing)),
    ("gl_HitKindEXT", input(HitKindKHR, UINT, Stages::RAHIT.with(Stages::RCHIT)).needs(Feature::RayTracing)),
    ("gl_ObjectToWorldEXT", input(ObjectToWorldKHR, MAT4X3, Stages::HIT).needs(Feature::RayTracing)),
    ("gl_WorldToObjectEXT", input(WorldToObjectKHR, MAT4X3, Stages::HIT).needs(Feature::RayTracing)),
    ("gl_ObjectToWorld3x4EXT", input(ObjectToWorldKHR, MAT4X3, Stages::HIT).needs(Feature::RayTracing)),
    ("gl_WorldToObject3x4EXT", input(WorldToObjectKHR, MAT4X3, Stages::HIT).needs(Feature::RayTracing)),
    ("gl_CullMaskEXT", input(CullMaskKHR, UINT, Stages::RAY).needs(Feature::RayCullMask)),
    ("gl_HitTriangleVertexPositionsEXT", input(HitTriangleVertexPositionsKHR, VEC3, Stages::RAHIT.with(Stages::RCHIT)).array(Fixed(3)).needs(Feature::PositionFetch)),
    ("gl_CurrentRayTimeNV", input(CurrentRayTimeNV, FLOAT, Stages::RAY).needs(Feature::MotionBlur)),
    ("gl_LaunchIDNV", input(LaunchIdKHR, UVEC3, Stages::RAY_TRACING).needs(Feature::RayTracingNv)),
    ("gl_LaunchSizeNV", input(LaunchSizeKHR, UVEC3, Stages::RAY_TRACING).needs(Feature::RayTracingNv)),
    ("gl_InstanceCustomIndexNV", input(InstanceCustomIndexKHR, INT, Stages::HIT).needs(Feature::RayTracingNv)),
    ("gl_WorldRayOriginNV", input(WorldRayOriginKHR, VEC3, Stages::RAY).needs(Feature::RayTracingNv)),
    ("gl_WorldRayDirectionNV", input(WorldRayDirectionKHR, VEC3, Stages::RAY).needs(Feature::RayTracingNv)),
    ("gl_ObjectRayOriginNV", input(ObjectRayOriginKHR, VEC3, Stages::HIT).needs(Feature::RayTracingNv)),
    ("gl_ObjectRayDirectionNV", input(ObjectRayDirectionKHR, VEC3, Stages::HIT).needs(Feature::RayTracingNv)),
    ("gl_RayTminNV", input(RayTminKHR, FLOAT, Stages::RAY).needs(Feature::RayTracingNv)),
    ("gl_RayTmaxNV", input(RayTmaxKHR, FLOAT, Stages::RAY).needs(Feature::RayTracingNv)),
    ("gl_IncomingRayFlagsNV", input(IncomingRayFlagsKHR, UINT, Stages::RAY).needs(Feature::RayTracingNv)),
    ("gl_HitTNV", input(RayTmaxKHR, FLOAT, Stages::RAHIT.with(Stages::RCHIT)).needs(Feature::RayTracingNv)),
    ("gl_HitKindNV", input(HitKindKHR, UINT, Stages::RAHIT.with(Stages::RCHIT)).needs(Feature::RayTracingNv)),
    ("gl_ObjectToWorldNV", input(ObjectToWorldKHR, MAT4X3, Stages::HIT).needs(Feature::RayTracingNv)),
    ("gl_WorldToObjectNV", input(WorldToObjectKHR, MAT4X3, Stages::HIT).needs(Feature::RayTracingNv)),
]);
