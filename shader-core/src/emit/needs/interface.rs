//! What stages, execution modes, variables and their decorations need.

use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, StorageClass};

use crate::emit::Emitter;
use crate::ir::Operand;
use crate::tree::{Global, GlobalId};
use crate::types::{Length, Type, TypeId};
use crate::{SpirvVersion, Stage};

const EXPLICIT_VERTEX: &str = "SPV_AMD_shader_explicit_vertex_parameter";

/// Whether a block may hold this built-in without its capability, as long as no code names it.
fn is_free_until_used(built_in: BuiltIn) -> bool {
    matches!(built_in, BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance)
}

impl Emitter<'_> {
    pub(in crate::emit) fn require_for_stage(&mut self, stage: Stage) {
        match stage {
            Stage::Vertex | Stage::Fragment | Stage::Compute => {}
            Stage::TessControl | Stage::TessEvaluation => self.require(Capability::Tessellation),
            Stage::Geometry => self.require(Capability::Geometry),
            Stage::Task | Stage::Mesh => self.require(Capability::MeshShadingEXT),
            _ if self.takes_precursor(Capability::RayTracingKHR) => self.require(Capability::RayTracingNV),
            _ => self.require(Capability::RayTracingKHR),
        }
    }

    pub(in crate::emit) fn require_for_mode(&mut self, mode: ExecutionMode) {
        use ExecutionMode::*;
        let capability = match mode {
            Xfb => Capability::TransformFeedback,
            PostDepthCoverage => Capability::SampleMaskPostDepthCoverage,
            DenormPreserve => Capability::DenormPreserve,
            DenormFlushToZero => Capability::DenormFlushToZero,
            SignedZeroInfNanPreserve => Capability::SignedZeroInfNanPreserve,
            RoundingModeRTE => Capability::RoundingModeRTE,
            RoundingModeRTZ => Capability::RoundingModeRTZ,
            StencilRefReplacingEXT => Capability::StencilExportEXT,
            QuadDerivativesKHR | RequireFullQuadsKHR => Capability::QuadControlKHR,
            DerivativeGroupQuadsKHR => Capability::ComputeDerivativeGroupQuadsKHR,
            DerivativeGroupLinearKHR => Capability::ComputeDerivativeGroupLinearKHR,
            PixelInterlockOrderedEXT | PixelInterlockUnorderedEXT => Capability::FragmentShaderPixelInterlockEXT,
            SampleInterlockOrderedEXT | SampleInterlockUnorderedEXT => Capability::FragmentShaderSampleInterlockEXT,
            ShadingRateInterlockOrderedEXT | ShadingRateInterlockUnorderedEXT => {
                Capability::FragmentShaderShadingRateInterlockEXT
            }
            SubgroupUniformControlFlowKHR => {
                return self.requirements.add_extension("SPV_KHR_subgroup_uniform_control_flow");
            }
            MaximallyReconvergesKHR => return self.requirements.add_extension("SPV_KHR_maximal_reconvergence"),
            EarlyAndLateFragmentTestsAMD => {
                return self.requirements.add_extension("SPV_AMD_shader_early_and_late_fragment_tests");
            }
            StencilRefUnchangedFrontAMD
            | StencilRefGreaterFrontAMD
            | StencilRefLessFrontAMD
            | StencilRefUnchangedBackAMD
            | StencilRefGreaterBackAMD
            | StencilRefLessBackAMD => {
                self.require_for_mode(EarlyAndLateFragmentTestsAMD);
                Capability::StencilExportEXT
            }
            _ => return,
        };
        self.require(capability);
    }

    pub(in crate::emit) fn require_for_decoration(&mut self, decoration: Decoration) {
        match decoration {
            Decoration::Sample => self.require(Capability::SampleRateShading),
            Decoration::Stream => self.require(Capability::GeometryStreams),
            Decoration::XfbBuffer => self.require(Capability::TransformFeedback),
            Decoration::PerPrimitiveEXT => self.require(Capability::MeshShadingEXT),
            Decoration::PerVertexKHR => self.require(Capability::FragmentBarycentricKHR),
            Decoration::ExplicitInterpAMD => self.requirements.add_extension(EXPLICIT_VERTEX),
            Decoration::ViewportRelativeNV => self.require(Capability::ShaderViewportMaskNV),
            Decoration::OverrideCoverageNV => self.require(Capability::SampleMaskOverrideCoverageNV),
            _ => {}
        }
    }

    /// Each of AMD's sets of instructions comes with the extension of its name.
    pub(in crate::emit) fn require_for_set(&mut self, name: &str) {
        if name.starts_with("SPV_AMD_") {
            self.requirements.add_extension(name);
        }
        if name == EXPLICIT_VERTEX {
            self.require(Capability::InterpolationFunction);
        }
    }

    pub(in crate::emit) fn require_for_variable(&mut self, id: GlobalId) {
        use StorageClass::*;
        let Global { ty, storage, qualifiers, .. } = self.module.globals[id];
        self.require_for_stored(storage, ty);
        let element = self.module.types.innermost(ty);
        match (storage, qualifiers.built_in) {
            (_, Some(built_in)) => self.require_for_built_in(built_in, id),
            (Input | Output, _) => self.require_for_members(id, element, |built_in| !is_free_until_used(built_in)),
            (Uniform | UniformConstant | StorageBuffer, _)
                if matches!(self.module.types.get(ty), Type::Array { length: Length::Open, .. }) =>
            {
                self.require(Capability::RuntimeDescriptorArray);
            }
            (Workgroup, _) if self.is_block(element) => self.require(Capability::WorkgroupMemoryExplicitLayoutKHR),
            _ => {}
        }
    }

    fn require_for_members(&mut self, global: GlobalId, block: TypeId, counts: fn(BuiltIn) -> bool) {
        let Type::Struct(block) = self.module.types.get(block) else { return };
        for position in 0..self.module.types.structs[block].members.len() {
            if let Some(built_in) = self.module.types.structs[block].members[position]
                .qualifiers
                .built_in
                .filter(|&built_in| counts(built_in))
            {
                self.require_for_built_in(built_in, global);
            }
        }
    }

    /// An access chain goes into `global`.
    pub(super) fn require_for_access(&mut self, global: GlobalId, mut indices: &[Operand]) {
        let Global { mut ty, storage, .. } = self.module.globals[global];
        match (storage, indices) {
            (StorageClass::UniformConstant, [Operand::Value(_), ..]) => {
                self.require_for_dynamic_index(self.module.types.innermost(ty))
            }
            (StorageClass::Input | StorageClass::Output, _) => {
                while let (Type::Array { element, .. }, [_, rest @ ..]) = (self.module.types.get(ty), indices) {
                    (ty, indices) = (element, rest);
                }
                let (Type::Struct(block), [Operand::Constant(member), ..]) = (self.module.types.get(ty), indices)
                else {
                    return self.require_for_members(global, ty, is_free_until_used);
                };
                let member = self.module.constants.integer(*member).unwrap_or(0) as usize;
                if let Some(built_in) = self.module.types.structs[block].members[member].qualifiers.built_in {
                    self.require_for_built_in(built_in, global);
                }
            }
            _ => {}
        }
    }

    fn require_for_built_in(&mut self, built_in: BuiltIn, global: GlobalId) {
        use BuiltIn::*;
        use Stage::*;
        let capability = match (built_in, self.stage_of(global)) {
            (ClipDistance, _) => Capability::ClipDistance,
            (CullDistance, _) => Capability::CullDistance,
            (PointSize, Geometry) => Capability::GeometryPointSize,
            (PointSize, TessControl | TessEvaluation) => Capability::TessellationPointSize,
            (PrimitiveId | Layer, Fragment) => Capability::Geometry,
            (ViewportIndex, Geometry | Fragment) => Capability::MultiViewport,
            (Layer | ViewportIndex, Vertex | TessControl | TessEvaluation) => match built_in {
                _ if self.version < SpirvVersion::V1_5 => Capability::ShaderViewportIndexLayerEXT,
                Layer => Capability::ShaderLayer,
                _ => Capability::ShaderViewportIndex,
            },
            (SampleId | SamplePosition, _) => Capability::SampleRateShading,
            (
                SubgroupSize
                | SubgroupLocalInvocationId
                | SubgroupEqMask
                | SubgroupGeMask
                | SubgroupGtMask
                | SubgroupLeMask
                | SubgroupLtMask,
                _,
            ) if self.version < SpirvVersion::V1_3 => Capability::SubgroupBallotKHR,
            (SubgroupSize | SubgroupLocalInvocationId | NumSubgroups | SubgroupId, _) => Capability::GroupNonUniform,
            (SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask, _) => {
                return self.require_subgroup(Capability::GroupNonUniformBallot);
            }
            (BaseVertex | BaseInstance | DrawIndex, _) => Capability::DrawParameters,
            (PrimitiveShadingRateKHR | ShadingRateKHR, _) => Capability::FragmentShadingRateKHR,
            (DeviceIndex, _) => Capability::DeviceGroup,
            (ViewIndex, _) => Capability::MultiView,
            (FragStencilRefEXT, _) => Capability::StencilExportEXT,
            (FullyCoveredEXT, _) => Capability::FragmentFullyCoveredEXT,
            (BaryCoordKHR | BaryCoordNoPerspKHR, _) => Capability::FragmentBarycentricKHR,
            (FragSizeEXT | FragInvocationCountEXT, _) => Capability::FragmentDensityEXT,
            (HitTriangleVertexPositionsKHR, _) => Capability::RayTracingPositionFetchKHR,
            (CullMaskKHR, _) => Capability::RayCullMaskKHR,
            (WarpsPerSMNV | SMCountNV | WarpIDNV | SMIDNV, _) => Capability::ShaderSMBuiltinsNV,
            (CoreIDARM | CoreCountARM | CoreMaxIDARM | WarpIDARM | WarpMaxIDARM, _) => Capability::CoreBuiltinsARM,
            (ViewportMaskNV, _) => Capability::ShaderViewportMaskNV,
            _ if (BaryCoordNoPerspAMD as u32..=BaryCoordPullModelAMD as u32).contains(&(built_in as u32)) => {
                return self.requirements.add_extension(EXPLICIT_VERTEX);
            }
            (CurrentRayTimeNV, _) => Capability::RayTracingMotionBlurNV,
            (RayGeometryIndexKHR, _) => Capability::RayTracingKHR,
            _ => return,
        };
        self.require(capability);
    }
}
