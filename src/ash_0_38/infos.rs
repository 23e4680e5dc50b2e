//! Create-infos that own their arrays.

use alloc::vec::Vec;

use ash::vk;

use crate::{Binding, BindingFlags, SetLayout, VertexBuffer};

/// A descriptor set layout to edit and create. `scene::LAYOUT.set(0).into()` gives one.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// # let samplers = [ash::vk::Sampler::null()];
/// let mut set = shader_embed::ash_0_38::SetLayoutInfo::from(scene::LAYOUT.set(1));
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
    /// The types that the binding at the same position takes, if it is mutable. Missing ones are empty.
    pub mutable_types: Vec<Vec<vk::DescriptorType>>,
    // The links to those two. They are set anew for each create-info, which borrows all of this struct.
    type_lists: Vec<vk::MutableDescriptorTypeListEXT<'static>>,
    chained_types: vk::MutableDescriptorTypeCreateInfoEXT<'static>,
    chained_flags: vk::DescriptorSetLayoutBindingFlagsCreateInfo<'static>,
}

impl From<SetLayout> for SetLayoutInfo<'_> {
    fn from(set: SetLayout) -> Self {
        let types = |binding: &Binding| binding.mutable_kinds.iter().map(|&kind| kind.into()).collect();
        let mut info = Self {
            bindings: set.bindings.iter().map(|&binding| binding.into()).collect(),
            binding_flags: set.bindings.iter().map(|binding| binding.flags.into()).collect(),
            mutable_types: set.bindings.iter().map(types).collect(),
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

    /// For `create_descriptor_set_layout`. The binding flags and the mutable types are chained only if there are any,
    /// since they need Vulkan 1.2 or an extension.
    pub fn create_info(&mut self) -> vk::DescriptorSetLayoutCreateInfo<'_> {
        self.binding_flags.resize(self.bindings.len(), vk::DescriptorBindingFlags::empty());
        self.mutable_types.resize(self.bindings.len(), Vec::new());
        let mut info = vk::DescriptorSetLayoutCreateInfo::default().flags(self.flags).bindings(&self.bindings);
        if self.binding_flags.iter().any(|flags| !flags.is_empty()) {
            self.chained_flags = vk::DescriptorSetLayoutBindingFlagsCreateInfo {
                binding_count: info.binding_count,
                p_binding_flags: self.binding_flags.as_ptr(),
                ..Default::default()
            };
            info = info.push_next(&mut self.chained_flags);
        }
        if self.mutable_types.iter().any(|types| !types.is_empty()) {
            let lists = self.mutable_types.iter().map(|types| vk::MutableDescriptorTypeListEXT {
                descriptor_type_count: types.len() as u32,
                p_descriptor_types: types.as_ptr(),
                ..Default::default()
            });
            self.type_lists = lists.collect();
            self.chained_types = vk::MutableDescriptorTypeCreateInfoEXT {
                mutable_descriptor_type_list_count: info.binding_count,
                p_mutable_descriptor_type_lists: self.type_lists.as_ptr(),
                ..Default::default()
            };
            info = info.push_next(&mut self.chained_types);
        }
        info
    }
}

/// A descriptor pool to edit and create. [`pool_info`](super::LayoutExt::pool_info) gives one.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// # use shader_embed::ash_0_38::LayoutExt;
/// // A set 0 for each of 2 frames, and a set 1 for each of 100 materials.
/// let sets = scene::LAYOUT.set_layout_infos();
/// let pool = shader_embed::ash_0_38::PoolInfo::default().with_sets(&sets[0], 2).with_sets(&sets[1], 100);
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
/// let input = shader_embed::ash_0_38::VertexInputInfo::new(scene::VERTEX_BUFFERS);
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
