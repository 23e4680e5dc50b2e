//! Create-infos straight from the generated constants.

use alloc::vec::Vec;
use core::mem::offset_of;

use ash::vk;
use bytemuck::Pod;

use super::{PoolInfo, SetLayoutInfo};
use crate::{Binding, Layout, Shader, SpecEntry};
use sealed::Sealed;

mod sealed {
    /// Only this crate implements the traits, so they can gain methods.
    pub trait Sealed {}

    impl Sealed for crate::Binding {}
    impl Sealed for crate::Layout {}
    impl Sealed for crate::Shader {}
}

// `specialization_info` hands Vulkan our entries as its own.
const _: () = assert!(
    size_of::<SpecEntry>() == size_of::<vk::SpecializationMapEntry>()
        && offset_of!(SpecEntry, id) == offset_of!(vk::SpecializationMapEntry, constant_id)
        && offset_of!(SpecEntry, offset) == offset_of!(vk::SpecializationMapEntry, offset)
        && offset_of!(SpecEntry, size) == offset_of!(vk::SpecializationMapEntry, size)
);

/// The methods of [`Shader`] for `ash` 0.38.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// use shader_embed::ash_0_38::ShaderExt;
///
/// assert_eq!(scene::VERT.module_create_info().code_size, scene::VERT.bytes().len());
/// ```
pub trait ShaderExt: Sealed {
    /// For `create_shader_module`.
    fn module_create_info(&self) -> vk::ShaderModuleCreateInfo<'static>;

    /// The stage of a pipeline, given the module made from these words.
    fn stage_create_info(&self, module: vk::ShaderModule) -> vk::PipelineShaderStageCreateInfo<'static>;

    /// This shader's share of `values`, the `SpecConstants` of its pipeline.
    ///
    /// ```
    /// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
    /// # use shader_embed::ash_0_38::ShaderExt;
    /// # let module = ash::vk::ShaderModule::null();
    /// let constants = scene::SpecConstants { samples: 16 };
    /// let specialization = scene::FRAG.specialization_info(&constants);
    /// let stage = scene::FRAG.stage_create_info(module).specialization_info(&specialization);
    /// assert_eq!((stage.stage, specialization.map_entry_count), (ash::vk::ShaderStageFlags::FRAGMENT, 1));
    /// ```
    ///
    /// # Panics
    ///
    /// If `values` is too short to be that struct.
    fn specialization_info<'a>(&self, values: &'a impl Pod) -> vk::SpecializationInfo<'a>;
}

impl ShaderExt for Shader {
    fn module_create_info(&self) -> vk::ShaderModuleCreateInfo<'static> {
        vk::ShaderModuleCreateInfo::default().code(self.words())
    }

    fn stage_create_info(&self, module: vk::ShaderModule) -> vk::PipelineShaderStageCreateInfo<'static> {
        vk::PipelineShaderStageCreateInfo::default().stage(self.stage().into()).module(module).name(self.entry())
    }

    #[track_caller]
    fn specialization_info<'a>(&self, values: &'a impl Pod) -> vk::SpecializationInfo<'a> {
        let (entries, data) = (self.spec_entries(), bytemuck::bytes_of(values));
        let fits = |entry: &SpecEntry| entry.offset as usize + entry.size <= data.len();
        assert!(entries.iter().all(fits), "expected the `SpecConstants` of this shader's pipeline");
        // SAFETY: both are `repr(C)` structs of the same integers at the same offsets, as asserted above.
        let entries = unsafe { core::slice::from_raw_parts(entries.as_ptr().cast(), entries.len()) };
        vk::SpecializationInfo::default().map_entries(entries).data(data)
    }
}

/// The methods of [`Binding`] for `ash` 0.38.
pub trait BindingExt: Sealed {
    /// A write to this binding of `set`, to which `buffer_info` or `image_info` adds the descriptors.
    ///
    /// ```
    /// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
    /// # use shader_embed::ash_0_38::BindingExt;
    /// # use ash::vk;
    /// # let (set, buffer) = Default::default();
    /// let buffers = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
    /// let write = scene::bindings::CAMERA.write(set).buffer_info(&buffers);
    /// assert_eq!((write.dst_binding, write.descriptor_type), (1, vk::DescriptorType::UNIFORM_BUFFER));
    /// ```
    fn write(&self, set: vk::DescriptorSet) -> vk::WriteDescriptorSet<'static>;
}

impl BindingExt for Binding {
    fn write(&self, set: vk::DescriptorSet) -> vk::WriteDescriptorSet<'static> {
        vk::WriteDescriptorSet::default().dst_set(set).dst_binding(self.binding).descriptor_type(self.kind.into())
    }
}

/// The methods of [`Layout`] for `ash` 0.38.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// use shader_embed::ash_0_38::LayoutExt;
///
/// assert_eq!(scene::LAYOUT.set_layout_infos().len(), 2);
/// assert_eq!(scene::LAYOUT.push_constant_ranges()[0].offset, scene::Push::OFFSET);
/// assert_eq!(scene::LAYOUT.pool_info(3).max_sets, 6);
/// ```
pub trait LayoutExt: Sealed {
    /// One for each set number from 0, as the pipeline layout takes them. Those in gaps are empty.
    #[must_use]
    fn set_layout_infos<'a>(&self) -> Vec<SetLayoutInfo<'a>>;

    /// For `vk::PipelineLayoutCreateInfo`.
    #[must_use]
    fn push_constant_ranges(&self) -> Vec<vk::PushConstantRange>;

    /// A pool with room for `copies` of each set.
    #[must_use]
    fn pool_info(&self, copies: u32) -> PoolInfo;
}

impl LayoutExt for Layout {
    fn set_layout_infos<'a>(&self) -> Vec<SetLayoutInfo<'a>> {
        (0..self.set_count()).map(|set| self.set(set).into()).collect()
    }

    fn push_constant_ranges(&self) -> Vec<vk::PushConstantRange> {
        self.push_ranges.iter().map(|&range| range.into()).collect()
    }

    fn pool_info(&self, copies: u32) -> PoolInfo {
        self.set_layout_infos().iter().fold(PoolInfo::default(), |pool, set| pool.with_sets(set, copies))
    }
}
