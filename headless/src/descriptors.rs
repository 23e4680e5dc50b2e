//! Descriptor sets and push constants.

use std::marker::PhantomData;

use ash::vk;

use crate::{Buffer, Job, Result};

/// Something that a shader can be given.
#[derive(Clone, Copy)]
pub enum Descriptor<'job> {
    /// A uniform buffer.
    Uniform(Buffer<'job>),
    /// A storage buffer.
    Storage(Buffer<'job>),
}

impl Descriptor<'_> {
    fn kind(self) -> vk::DescriptorType {
        match self {
            Self::Uniform(_) => vk::DescriptorType::UNIFORM_BUFFER,
            Self::Storage(_) => vk::DescriptorType::STORAGE_BUFFER,
        }
    }
}

/// A descriptor and its place. Several with one place make an array.
#[derive(Clone, Copy)]
pub struct Binding<'job> {
    /// The descriptor set.
    pub set: u32,
    /// The binding in that set.
    pub binding: u32,
    /// What is there.
    pub descriptor: Descriptor<'job>,
}

/// Filled descriptor sets and push constants, which all stages can see.
pub struct Resources<'job> {
    pub(crate) layout: vk::PipelineLayout,
    sets: Vec<vk::DescriptorSet>,
    push_constants: Vec<u8>,
    job: PhantomData<&'job ()>,
}

impl Job<'_> {
    /// Gathers all that a pipeline reads and writes.
    pub fn resources(&self, bindings: &[Binding<'_>], push_constants: &[u8]) -> Result<Resources<'_>> {
        let set_count = bindings.iter().map(|binding| binding.set + 1).max().unwrap_or(0);
        let sets = (0..set_count).map(|set| {
            let mut members: Vec<_> = bindings.iter().filter(|binding| binding.set == set).copied().collect();
            members.sort_by_key(|member| member.binding);
            self.descriptor_set(&members)
        });
        let (set_layouts, sets): (Vec<_>, Vec<_>) = sets.collect::<Result<_>>()?;

        let range =
            vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::ALL).size(push_constants.len() as u32);
        let ranges = Vec::from_iter((range.size > 0).then_some(range));
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&ranges);
        // SAFETY: the set layouts are the job's.
        let layout =
            self.own(unsafe { self.device.create_pipeline_layout(&info, None) }?, ash::Device::destroy_pipeline_layout);
        Ok(Resources { layout, sets, push_constants: push_constants.to_vec(), job: PhantomData })
    }

    /// A set that holds `members`, which are in the order of their bindings.
    fn descriptor_set(&self, members: &[Binding<'_>]) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let arrays = || members.chunk_by(|a, b| a.binding == b.binding);
        let slots = Vec::from_iter(arrays().map(|array| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(array[0].binding)
                .descriptor_type(array[0].descriptor.kind())
                .descriptor_count(array.len() as u32)
                .stage_flags(vk::ShaderStageFlags::ALL)
        }));
        let sizes =
            Vec::from_iter(slots.iter().map(|slot| vk::DescriptorPoolSize {
                ty: slot.descriptor_type,
                descriptor_count: slot.descriptor_count,
            }));
        // SAFETY: the pool is made to hold exactly this set.
        let (layout, set) = unsafe {
            let layout = vk::DescriptorSetLayoutCreateInfo::default().bindings(&slots);
            let layout = self.device.create_descriptor_set_layout(&layout, None)?;
            let layouts = [self.own(layout, ash::Device::destroy_descriptor_set_layout)];
            let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = self.own(self.device.create_descriptor_pool(&pool, None)?, ash::Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
            (layout, self.device.allocate_descriptor_sets(&info)?[0])
        };
        for (element, member) in arrays().flat_map(|array| (0..).zip(array)) {
            self.write_descriptor(set, element, member);
        }
        Ok((layout, set))
    }

    fn write_descriptor(&self, set: vk::DescriptorSet, element: u32, member: &Binding<'_>) {
        let write = vk::WriteDescriptorSet::default()
            .dst_set(set)
            .dst_binding(member.binding)
            .dst_array_element(element)
            .descriptor_type(member.descriptor.kind());
        // SAFETY: the set was laid out for this member, and nothing uses it yet.
        let update = |write: vk::WriteDescriptorSet<'_>| unsafe { self.device.update_descriptor_sets(&[write], &[]) };
        match member.descriptor {
            Descriptor::Uniform(buffer) | Descriptor::Storage(buffer) => {
                update(write.buffer_info(&[vk::DescriptorBufferInfo {
                    buffer: buffer.raw,
                    offset: 0,
                    range: vk::WHOLE_SIZE,
                }]));
            }
        }
    }

    /// Records the binding of a pipeline that was made with the layout of `resources`, and of those.
    pub(crate) fn bind(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        pipeline: vk::Pipeline,
        resources: &Resources<'_>,
    ) {
        let Resources { layout, sets, push_constants, .. } = resources;
        // SAFETY: the buffer is recording, and the layout was made from these sets and constants.
        unsafe {
            self.device.cmd_bind_pipeline(commands, point, pipeline);
            if !sets.is_empty() {
                self.device.cmd_bind_descriptor_sets(commands, point, *layout, 0, sets, &[]);
            }
            if !push_constants.is_empty() {
                self.device.cmd_push_constants(commands, *layout, vk::ShaderStageFlags::ALL, 0, push_constants);
            }
        }
    }
}
