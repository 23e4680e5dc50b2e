//! Create-infos for `ash` 0.38, from the generated constants (feature `ash-0-38`).
//!
//! Nothing here calls Vulkan. Each function gives values to edit and hand on, and each plain type of this crate
//! converts into its `vk` counterpart with `From`.
//!
//! ```no_run
//! use ash::{Device, prelude::VkResult, vk};
//!
//! /// `layout` is `scene::LAYOUT`.
//! fn pipeline_layout(device: &Device, layout: shader_embed::Layout) -> VkResult<vk::PipelineLayout> {
//!     let mut sets = Vec::new();
//!     for mut set in layout.set_layout_infos() {
//!         sets.push(unsafe { device.create_descriptor_set_layout(&set.create_info(), None) }?);
//!     }
//!     let ranges = layout.push_constant_ranges();
//!     let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&ranges);
//!     unsafe { device.create_pipeline_layout(&info, None) }
//! }
//! ```

extern crate alloc;

use alloc::vec::Vec;
use core::mem::offset_of;

use ash::vk;
use bytemuck::Pod;

use crate::{
    Binding, BindingFlags, DescriptorKind, Format, InputRate, Layout, PushRange, SetLayout, Shader, SpecEntry, Stage,
    Stages, VertexAttribute, VertexBuffer,
};

macro_rules! from_raw {
    ($($ours:ty => $theirs:ty,)*) => {$(
        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                Self::from_raw(value.as_raw())
            }
        }
    )*};
}

from_raw! {
    BindingFlags => vk::DescriptorBindingFlags,
    DescriptorKind => vk::DescriptorType,
    Format => vk::Format,
    InputRate => vk::VertexInputRate,
    Stage => vk::ShaderStageFlags,
    Stages => vk::ShaderStageFlags,
}

impl From<Binding> for vk::DescriptorSetLayoutBinding<'_> {
    fn from(Binding { binding, kind, count, stages, .. }: Binding) -> Self {
        Self::default().binding(binding).descriptor_type(kind.into()).descriptor_count(count).stage_flags(stages.into())
    }
}

impl From<PushRange> for vk::PushConstantRange {
    fn from(PushRange { stages, offset, size }: PushRange) -> Self {
        Self { stage_flags: stages.into(), offset, size }
    }
}

impl From<SpecEntry> for vk::SpecializationMapEntry {
    fn from(SpecEntry { id, offset, size }: SpecEntry) -> Self {
        Self { constant_id: id, offset, size }
    }
}

impl From<VertexAttribute> for vk::VertexInputAttributeDescription {
    fn from(VertexAttribute { location, binding, format, offset }: VertexAttribute) -> Self {
        Self { location, binding, format: format.into(), offset }
    }
}

impl From<VertexBuffer> for vk::VertexInputBindingDescription {
    fn from(VertexBuffer { binding, stride, rate, .. }: VertexBuffer) -> Self {
        Self { binding, stride, input_rate: rate.into() }
    }
}

// `specialization_info` hands Vulkan our entries as its own.
const _: () = assert!(
    size_of::<SpecEntry>() == size_of::<vk::SpecializationMapEntry>()
        && offset_of!(SpecEntry, id) == offset_of!(vk::SpecializationMapEntry, constant_id)
        && offset_of!(SpecEntry, offset) == offset_of!(vk::SpecializationMapEntry, offset)
        && offset_of!(SpecEntry, size) == offset_of!(vk::SpecializationMapEntry, size)
);

/// With the feature `ash-0-38`.
impl Shader {
    /// For `create_shader_module`.
    pub fn module_create_info(&self) -> vk::ShaderModuleCreateInfo<'static> {
        vk::ShaderModuleCreateInfo::default().code(self.words())
    }

    /// The stage of a pipeline, given the module made from these words.
    pub fn stage_create_info(&self, module: vk::ShaderModule) -> vk::PipelineShaderStageCreateInfo<'static> {
        vk::PipelineShaderStageCreateInfo::default().stage(self.stage().into()).module(module).name(self.entry())
    }

    /// This shader's share of `values`, the `SpecConstants` of its pipeline.
    ///
    /// ```
    /// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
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
    #[track_caller]
    pub fn specialization_info<'a>(&self, values: &'a impl Pod) -> vk::SpecializationInfo<'a> {
        let (entries, data) = (self.spec_entries(), bytemuck::bytes_of(values));
        let fits = |entry: &SpecEntry| entry.offset as usize + entry.size <= data.len();
        assert!(entries.iter().all(fits), "expected the `SpecConstants` of this shader's pipeline");
        // SAFETY: both are `repr(C)` structs of the same integers at the same offsets, as asserted above.
        let entries = unsafe { core::slice::from_raw_parts(entries.as_ptr().cast(), entries.len()) };
        vk::SpecializationInfo::default().map_entries(entries).data(data)
    }
}

/// With the feature `ash-0-38`.
impl Binding {
    /// A write to this binding of `set`, to which `buffer_info` or `image_info` adds the descriptors.
    ///
    /// ```
    /// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
    /// # use ash::vk;
    /// # let (set, buffer) = Default::default();
    /// let buffers = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
    /// let write = scene::bindings::CAMERA.write(set).buffer_info(&buffers);
    /// assert_eq!((write.dst_binding, write.descriptor_type), (1, vk::DescriptorType::UNIFORM_BUFFER));
    /// ```
    pub fn write(&self, set: vk::DescriptorSet) -> vk::WriteDescriptorSet<'static> {
        vk::WriteDescriptorSet::default().dst_set(set).dst_binding(self.binding).descriptor_type(self.kind.into())
    }
}

/// With the feature `ash-0-38`.
impl Layout {
    /// One for each set number from 0, as the pipeline layout takes them. Those in gaps are empty.
    #[must_use]
    pub fn set_layout_infos<'a>(&self) -> Vec<SetLayoutInfo<'a>> {
        (0..self.set_count()).map(|set| self.set(set).into()).collect()
    }

    /// For `vk::PipelineLayoutCreateInfo`.
    #[must_use]
    pub fn push_constant_ranges(&self) -> Vec<vk::PushConstantRange> {
        self.push_ranges.iter().map(|&range| range.into()).collect()
    }

    /// A pool with room for `copies` of each set.
    #[must_use]
    pub fn pool_info(&self, copies: u32) -> PoolInfo {
        self.set_layout_infos().iter().fold(PoolInfo::default(), |pool, set| pool.with_sets(set, copies))
    }
}

/// A descriptor set layout to edit and create. `scene::LAYOUT.set(0).into()` gives one.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// # let samplers = [ash::vk::Sampler::null()];
/// let mut set = shader_embed::ash::SetLayoutInfo::from(scene::LAYOUT.set(1));
/// set.set_immutable_samplers(scene::bindings::ALBEDO, &samplers);
/// set.binding_mut(scene::bindings::ALBEDO).stage_flags |= ash::vk::ShaderStageFlags::COMPUTE;
/// assert_eq!(set.create_info().binding_count, 1);
/// ```
#[derive(Clone, Debug, Default)]
pub struct SetLayoutInfo<'a> {
    /// `PUSH_DESCRIPTOR_KHR` and `UPDATE_AFTER_BIND_POOL`, where the `bindings` option calls for them.
    pub flags: vk::DescriptorSetLayoutCreateFlags,
    /// The bindings.
    pub bindings: Vec<vk::DescriptorSetLayoutBinding<'a>>,
    /// The flags of the binding at the same position. Missing ones are empty.
    pub binding_flags: Vec<vk::DescriptorBindingFlags>,
    /// The link to `binding_flags`. It is set anew for each create-info, which borrows all of this struct.
    chained: vk::DescriptorSetLayoutBindingFlagsCreateInfo<'static>,
}

impl From<SetLayout> for SetLayoutInfo<'_> {
    fn from(set: SetLayout) -> Self {
        let mut info = Self {
            bindings: set.bindings.iter().map(|&binding| binding.into()).collect(),
            binding_flags: set.bindings.iter().map(|binding| binding.flags.into()).collect(),
            ..Self::default()
        };
        if set.push_descriptor {
            info.flags |= vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR;
        }
        if set.bindings.iter().any(|binding| binding.flags.contains(BindingFlags::UPDATE_AFTER_BIND)) {
            info.flags |= vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL;
        }
        info
    }
}

impl<'a> SetLayoutInfo<'a> {
    /// The entry for `binding`, to change its count, stages or type at run time.
    ///
    /// # Panics
    ///
    /// If the set has no binding of that number.
    #[track_caller]
    pub fn binding_mut(&mut self, binding: Binding) -> &mut vk::DescriptorSetLayoutBinding<'a> {
        match self.bindings.iter_mut().find(|entry| entry.binding == binding.binding) {
            Some(entry) => entry,
            None => panic!("this set has no binding {} for `{}`", binding.binding, binding.name),
        }
    }

    /// Builds `samplers` into `binding`, one for each of its descriptors.
    ///
    /// # Panics
    ///
    /// If the set has no binding of that number, or if it has a count other than 0 and the number of samplers.
    #[track_caller]
    pub fn set_immutable_samplers(&mut self, binding: Binding, samplers: &'a [vk::Sampler]) {
        let entry = self.binding_mut(binding);
        let (count, name) = (entry.descriptor_count as usize, binding.name);
        assert!(count == 0 || count == samplers.len(), "`{name}` takes {count} samplers, not {}", samplers.len());
        *entry = entry.immutable_samplers(samplers);
    }

    /// For `create_descriptor_set_layout`. The binding flags are chained only if there are any, since they need
    /// Vulkan 1.2 or an extension.
    pub fn create_info(&mut self) -> vk::DescriptorSetLayoutCreateInfo<'_> {
        self.binding_flags.resize(self.bindings.len(), vk::DescriptorBindingFlags::empty());
        let info = vk::DescriptorSetLayoutCreateInfo::default().flags(self.flags).bindings(&self.bindings);
        if self.binding_flags.iter().all(|flags| flags.is_empty()) {
            return info;
        }
        self.chained = vk::DescriptorSetLayoutBindingFlagsCreateInfo {
            binding_count: info.binding_count,
            p_binding_flags: self.binding_flags.as_ptr(),
            ..Default::default()
        };
        info.push_next(&mut self.chained)
    }
}

/// A descriptor pool to edit and create. [`Layout::pool_info`] gives one.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// // A set 0 for each of 2 frames, and a set 1 for each of 100 materials.
/// let sets = scene::LAYOUT.set_layout_infos();
/// let pool = shader_embed::ash::PoolInfo::default().with_sets(&sets[0], 2).with_sets(&sets[1], 100);
/// assert_eq!(pool.create_info().max_sets, 102);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PoolInfo {
    /// `UPDATE_AFTER_BIND`, if a set needs it.
    pub flags: vk::DescriptorPoolCreateFlags,
    /// How many sets it can give.
    pub max_sets: u32,
    /// How many descriptors of each type, none of them 0.
    pub sizes: Vec<vk::DescriptorPoolSize>,
}

impl PoolInfo {
    /// Adds room for `copies` of `set`. A set of push descriptors needs none.
    #[must_use]
    pub fn with_sets(mut self, set: &SetLayoutInfo<'_>, copies: u32) -> Self {
        if set.flags.contains(vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR) || copies == 0 {
            return self;
        }
        if set.flags.contains(vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL) {
            self.flags |= vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND;
        }
        self.max_sets = self.max_sets.saturating_add(copies);
        for binding in set.bindings.iter().filter(|binding| binding.descriptor_count > 0) {
            let (ty, descriptor_count) = (binding.descriptor_type, binding.descriptor_count.saturating_mul(copies));
            match self.sizes.iter_mut().find(|size| size.ty == ty) {
                Some(size) => size.descriptor_count = size.descriptor_count.saturating_add(descriptor_count),
                None => self.sizes.push(vk::DescriptorPoolSize { ty, descriptor_count }),
            }
        }
        self
    }

    /// For `create_descriptor_pool`.
    pub fn create_info(&self) -> vk::DescriptorPoolCreateInfo<'_> {
        vk::DescriptorPoolCreateInfo::default().flags(self.flags).max_sets(self.max_sets).pool_sizes(&self.sizes)
    }
}

/// The vertex input state of a pipeline, to edit and create.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// let input = shader_embed::ash::VertexInputInfo::new(scene::VERTEX_BUFFERS);
/// assert_eq!(input.bindings[0].stride as usize, size_of::<scene::Vertex>());
/// assert_eq!(input.create_info().vertex_attribute_description_count, 2);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VertexInputInfo {
    /// The buffers.
    pub bindings: Vec<vk::VertexInputBindingDescription>,
    /// The attributes of all of them.
    pub attributes: Vec<vk::VertexInputAttributeDescription>,
}

impl VertexInputInfo {
    /// The state for `scene::VERTEX_BUFFERS`.
    #[must_use]
    pub fn new(buffers: &[VertexBuffer]) -> Self {
        Self {
            bindings: buffers.iter().map(|&buffer| buffer.into()).collect(),
            attributes: buffers.iter().flat_map(|buffer| buffer.attributes).map(|&it| it.into()).collect(),
        }
    }

    /// For `vk::GraphicsPipelineCreateInfo`.
    pub fn create_info(&self) -> vk::PipelineVertexInputStateCreateInfo<'_> {
        vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&self.bindings)
            .vertex_attribute_descriptions(&self.attributes)
    }
}
