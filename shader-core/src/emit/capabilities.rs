//! The capabilities and extensions of a module, and what each capability asks of the SPIR-V version.

use spirv::{Capability, Op};

use super::Emitter;
use super::section::Section;
use crate::{SpirvVersion, Target};

#[derive(Default)]
pub(super) struct Requirements {
    /// By number, as the source may give some that we do not know.
    capabilities: Vec<u32>,
    extensions: Vec<String>,
}

impl Requirements {
    #[inline]
    pub(super) fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(&(capability as u32))
    }

    /// Tells whether it is new.
    pub(super) fn add_capability(&mut self, number: u32) -> bool {
        let is_new = !self.capabilities.contains(&number);
        if is_new {
            self.capabilities.push(number);
        }
        is_new
    }

    pub(super) fn add_extension(&mut self, name: &str) {
        if !self.extensions.iter().any(|known| known == name) {
            self.extensions.push(name.to_owned());
        }
    }

    pub(super) fn write(&mut self, out: &mut Section) {
        self.capabilities.sort_unstable();
        for &capability in &self.capabilities {
            out.put(Op::Capability, &[capability]);
        }
        for extension in &self.extensions {
            out.put_text(Op::Extension, &[], extension.as_bytes());
        }
    }

    pub(super) fn into_lists(self) -> (Vec<Capability>, Vec<String>) {
        (self.capabilities.into_iter().filter_map(Capability::from_u32).collect(), self.extensions)
    }
}

impl Emitter<'_> {
    /// Declares `capability` with its extension, or reports that this version of SPIR-V cannot have it.
    pub(super) fn require(&mut self, capability: Capability) {
        if !self.requirements.add_capability(capability as u32) {
            return;
        }
        if self.takes_precursor(capability)
            && let Some(name) = precursor_extension(capability)
        {
            self.requirements.add_extension(name);
        } else if let Some((name, core_since)) = extension(capability)
            && core_since.is_none_or(|version| self.version < version)
        {
            self.requirements.add_extension(name);
        }
        if let Some((what, version)) = oldest_version(capability) {
            self.require_version(what, version);
        }
    }

    pub(super) fn takes_precursor(&self, capability: Capability) -> bool {
        self.module.foreign.precursors.contains(&capability)
    }

    pub(super) fn require_version(&mut self, what: &'static str, version: SpirvVersion) {
        if self.version >= version || self.exceeded.contains(&what) {
            return;
        }
        self.exceeded.push(what);
        let message =
            format!("{what} needs SPIR-V {}, but this module is SPIR-V {}", version.name(), self.version.name());
        let help = match self.options.target {
            target if target.is_vulkan() && target.spirv() < version => {
                format!("use the target `{}`", Target::oldest_with(version).name())
            }
            _ => format!("ask for SPIR-V {}", version.name()),
        };
        self.session.reports.error(self.span, message).help(help);
    }
}

/// What a capability is for, and the first version that can have it at all.
fn oldest_version(capability: Capability) -> Option<(&'static str, SpirvVersion)> {
    use Capability::*;
    Some(match capability {
        GroupNonUniform => ("a subgroup operation", SpirvVersion::V1_3),
        VulkanMemoryModel => ("the Vulkan memory model", SpirvVersion::V1_3),
        RayTracingKHR | RayTracingMotionBlurNV | ShaderInvocationReorderEXT => ("ray tracing", SpirvVersion::V1_4),
        MeshShadingEXT => ("mesh shading", SpirvVersion::V1_4),
        WorkgroupMemoryExplicitLayoutKHR => ("a block in shared memory", SpirvVersion::V1_4),
        _ => return None,
    })
}

/// The extension that brings a capability, and the version from which the core has it.
fn extension(capability: Capability) -> Option<(&'static str, Option<SpirvVersion>)> {
    use Capability::*;
    use SpirvVersion::*;
    let (name, core_since) = match capability {
        DrawParameters => ("SPV_KHR_shader_draw_parameters", V1_3),
        StorageBuffer16BitAccess
        | UniformAndStorageBuffer16BitAccess
        | StoragePushConstant16
        | StorageInputOutput16 => ("SPV_KHR_16bit_storage", V1_3),
        DeviceGroup => ("SPV_KHR_device_group", V1_3),
        MultiView => ("SPV_KHR_multiview", V1_3),
        DenormPreserve | DenormFlushToZero | SignedZeroInfNanPreserve | RoundingModeRTE | RoundingModeRTZ => {
            ("SPV_KHR_float_controls", V1_4)
        }
        StorageBuffer8BitAccess | UniformAndStorageBuffer8BitAccess | StoragePushConstant8 => {
            ("SPV_KHR_8bit_storage", V1_5)
        }
        _ if (ShaderNonUniform as u32..=StorageTexelBufferArrayNonUniformIndexing as u32)
            .contains(&(capability as u32)) =>
        {
            ("SPV_EXT_descriptor_indexing", V1_5)
        }
        VulkanMemoryModel => ("SPV_KHR_vulkan_memory_model", V1_5),
        PhysicalStorageBufferAddresses => ("SPV_KHR_physical_storage_buffer", V1_5),
        DemoteToHelperInvocation => ("SPV_EXT_demote_to_helper_invocation", V1_6),
        DotProduct => ("SPV_KHR_integer_dot_product", V1_6),
        _ => return Some((lasting_extension(capability)?, None)),
    };
    Some((name, Some(core_since)))
}

/// The NVIDIA extension that brought a capability first, under the same number.
fn precursor_extension(capability: Capability) -> Option<&'static str> {
    use Capability::*;
    Some(match capability {
        ComputeDerivativeGroupQuadsKHR | ComputeDerivativeGroupLinearKHR => "SPV_NV_compute_shader_derivatives",
        FragmentBarycentricKHR => "SPV_NV_fragment_shader_barycentric",
        FragmentDensityEXT => "SPV_NV_shading_rate",
        ShaderViewportIndexLayerEXT => "SPV_NV_viewport_array2",
        _ => return None,
    })
}

/// The extension of a capability that no version has in its core.
fn lasting_extension(capability: Capability) -> Option<&'static str> {
    use Capability::*;
    Some(match capability {
        AtomicFloat16AddEXT => "SPV_EXT_shader_atomic_float16_add",
        AtomicFloat32AddEXT | AtomicFloat64AddEXT => "SPV_EXT_shader_atomic_float_add",
        AtomicFloat16MinMaxEXT | AtomicFloat32MinMaxEXT | AtomicFloat64MinMaxEXT => {
            "SPV_EXT_shader_atomic_float_min_max"
        }
        AtomicStorageOps => "SPV_KHR_shader_atomic_counter_ops",
        BFloat16TypeKHR => "SPV_KHR_bfloat16",
        ComputeDerivativeGroupQuadsKHR | ComputeDerivativeGroupLinearKHR => "SPV_KHR_compute_shader_derivatives",
        CooperativeMatrixKHR => "SPV_KHR_cooperative_matrix",
        CooperativeMatrixLayoutsARM => "SPV_ARM_cooperative_matrix_layouts",
        CoreBuiltinsARM => "SPV_ARM_core_builtins",
        DescriptorHeapEXT => "SPV_EXT_descriptor_heap",
        ExpectAssumeKHR => "SPV_KHR_expect_assume",
        Float8EXT => "SPV_EXT_float8",
        FragmentBarycentricKHR => "SPV_KHR_fragment_shader_barycentric",
        FragmentDensityEXT => "SPV_EXT_fragment_invocation_density",
        FragmentFullyCoveredEXT => "SPV_EXT_fragment_fully_covered",
        FragmentMaskAMD => "SPV_AMD_shader_fragment_mask",
        FragmentShaderPixelInterlockEXT | FragmentShaderSampleInterlockEXT | FragmentShaderShadingRateInterlockEXT => {
            "SPV_EXT_fragment_shader_interlock"
        }
        FragmentShadingRateKHR => "SPV_KHR_fragment_shading_rate",
        GroupNonUniformPartitionedEXT => "SPV_NV_shader_subgroup_partitioned",
        GroupNonUniformRotateKHR => "SPV_KHR_subgroup_rotate",
        Groups => "SPV_AMD_shader_ballot",
        ImageGatherBiasLodAMD => "SPV_AMD_texture_gather_bias_lod",
        ImageReadWriteLodAMD => "SPV_AMD_shader_image_load_store_lod",
        Int64ImageEXT => "SPV_EXT_shader_image_int64",
        MeshShadingEXT => "SPV_EXT_mesh_shader",
        QuadControlKHR => "SPV_KHR_quad_control",
        RayCullMaskKHR => "SPV_KHR_ray_cull_mask",
        RayQueryKHR => "SPV_KHR_ray_query",
        RayQueryPositionFetchKHR | RayTracingPositionFetchKHR => "SPV_KHR_ray_tracing_position_fetch",
        RayTracingKHR => "SPV_KHR_ray_tracing",
        RayTracingMotionBlurNV => "SPV_NV_ray_tracing_motion_blur",
        RayTracingNV => "SPV_NV_ray_tracing",
        RayTracingOpacityMicromapEXT => "SPV_EXT_opacity_micromap",
        SampleMaskOverrideCoverageNV => "SPV_NV_sample_mask_override_coverage",
        SampleMaskPostDepthCoverage => "SPV_KHR_post_depth_coverage",
        ShaderClockKHR => "SPV_KHR_shader_clock",
        ShaderInvocationReorderEXT => "SPV_EXT_shader_invocation_reorder",
        ShaderSMBuiltinsNV => "SPV_NV_shader_sm_builtins",
        ShaderViewportIndexLayerEXT => "SPV_EXT_shader_viewport_index_layer",
        ShaderViewportMaskNV => "SPV_NV_viewport_array2",
        StencilExportEXT => "SPV_EXT_shader_stencil_export",
        SubgroupBallotKHR => "SPV_KHR_shader_ballot",
        SubgroupVoteKHR => "SPV_KHR_subgroup_vote",
        UntypedPointersKHR => "SPV_KHR_untyped_pointers",
        WorkgroupMemoryExplicitLayoutKHR => "SPV_KHR_workgroup_memory_explicit_layout",
        _ => return None,
    })
}
