//! Pipeline layouts, with their descriptor sets and push constants. This is where shader-embed's `LAYOUT` is used.

use std::collections::BTreeMap;

use ash::{khr, vk};
use shader_embed::ash_0_38::{BindingExt, LayoutExt, PoolInfo, SetLayoutInfo};
use shader_embed::bytemuck::{self, Pod};
use shader_embed::{Layout, PushRange};

use crate::{Binding, Descriptor, Job, Result};

/// A pipeline layout, and all that a pipeline of that layout reads and writes.
pub struct Resources<'job> {
    device: &'job ash::Device,
    pub(crate) layout: vk::PipelineLayout,
    /// `None` stands for a set of push descriptors.
    sets: Vec<Option<vk::DescriptorSet>>,
    push_descriptors: Vec<(u32, vk::WriteDescriptorSet<'static>, Descriptor<'job>)>,
    /// By set and binding.
    dynamic_offsets: BTreeMap<(u32, u32), u32>,
    /// The stages and the bytes, by offset.
    push_constants: BTreeMap<u32, (vk::ShaderStageFlags, Vec<u8>)>,
}

impl Job<'_> {
    /// The empty descriptor sets of a generated `LAYOUT`.
    pub fn resources_for(&self, layout: Layout) -> Result<Resources<'_>> {
        self.resources_with(layout.set_layout_infos(), &layout.push_constant_ranges())
    }

    /// The empty descriptor sets of a layout that has been edited.
    pub fn resources_with(
        &self,
        sets: Vec<SetLayoutInfo<'_>>,
        ranges: &[vk::PushConstantRange],
    ) -> Result<Resources<'_>> {
        let sets = sets.into_iter().map(|set| self.descriptor_set(set));
        let (set_layouts, sets): (Vec<_>, Vec<_>) = sets.collect::<Result<_>>()?;
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(ranges);
        // SAFETY: the set layouts are the job's.
        let layout = unsafe { self.device.create_pipeline_layout(&info, None) }?;
        Ok(Resources {
            device: self.device,
            layout: self.own(layout, ash::Device::destroy_pipeline_layout),
            sets,
            push_descriptors: Vec::new(),
            dynamic_offsets: BTreeMap::new(),
            push_constants: BTreeMap::new(),
        })
    }

    /// Filled descriptor sets and push constants that all stages can see, for shaders without a generated `LAYOUT`.
    pub fn resources<'job>(&'job self, bindings: &[Binding<'job>], push_constants: &[u8]) -> Result<Resources<'job>> {
        let mut sorted = bindings.to_vec();
        sorted.sort_by_key(|it| (it.set, it.binding));
        let arrays = || sorted.chunk_by(|a, b| (a.set, a.binding) == (b.set, b.binding));
        let mut sets = vec![SetLayoutInfo::default(); sorted.last().map_or(0, |last| last.set as usize + 1)];
        for array in arrays() {
            let Binding { set, binding, descriptor } = array[0];
            let stages = match descriptor {
                Descriptor::InputAttachment(_) => vk::ShaderStageFlags::FRAGMENT,
                _ => vk::ShaderStageFlags::ALL,
            };
            let slot = vk::DescriptorSetLayoutBinding::default().binding(binding).descriptor_type(descriptor.kind());
            sets[set as usize].bindings.push(slot.descriptor_count(array.len() as u32).stage_flags(stages));
        }
        let (stage_flags, size) = (vk::ShaderStageFlags::ALL, push_constants.len() as u32);
        let range = (size > 0).then_some(vk::PushConstantRange { stage_flags, offset: 0, size });
        let mut resources = self.resources_with(sets, range.as_slice())?;
        resources.push_constants.extend(range.map(|_| (0, (stage_flags, push_constants.to_vec()))));
        for (element, &Binding { set, binding, descriptor }) in arrays().flat_map(|array| (0..).zip(array)) {
            let write = vk::WriteDescriptorSet::default().dst_binding(binding).descriptor_type(descriptor.kind());
            resources.write(set, write.dst_set(resources.raw_set(set)).dst_array_element(element), descriptor);
        }
        Ok(resources)
    }

    fn descriptor_set(
        &self,
        mut set: SetLayoutInfo<'_>,
    ) -> Result<(vk::DescriptorSetLayout, Option<vk::DescriptorSet>)> {
        // SAFETY: the validation layer checks the bindings.
        let layout = unsafe { self.device.create_descriptor_set_layout(&set.create_info(), None) }?;
        let layouts = [self.own(layout, ash::Device::destroy_descriptor_set_layout)];
        let pool = PoolInfo::default().with_sets(&set, 1);
        if pool.max_sets == 0 {
            return Ok((layout, None));
        }
        // A binding of variable count gets all that it may have.
        let counts = [set.bindings.last().map_or(0, |last| last.descriptor_count)];
        let mut counts = vk::DescriptorSetVariableDescriptorCountAllocateInfo::default().descriptor_counts(&counts);
        // SAFETY: the pool is made to hold exactly this set.
        let sets = unsafe {
            let pool = self.device.create_descriptor_pool(&pool.create_info(), None)?;
            let pool = self.own(pool, ash::Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
            self.device.allocate_descriptor_sets(&info.push_next(&mut counts))?
        };
        Ok((layout, Some(sets[0])))
    }

    /// Records the binding of a pipeline that was made with the layout of `resources`, and of those.
    pub(crate) fn bind(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        pipeline: vk::Pipeline,
        resources: &Resources<'_>,
    ) {
        let layout = resources.layout;
        // SAFETY: the buffer is recording, and the validation layer checks the sets and constants against the layout.
        unsafe {
            self.device.cmd_bind_pipeline(commands, point, pipeline);
            for (number, set) in (0..).zip(&resources.sets).filter_map(|(number, set)| Some((number, (*set)?))) {
                let offsets = resources.dynamic_offsets.range((number, 0)..(number + 1, 0)).map(|(_, &offset)| offset);
                self.device.cmd_bind_descriptor_sets(commands, point, layout, number, &[set], &Vec::from_iter(offsets));
            }
            for &(set, write, descriptor) in &resources.push_descriptors {
                let pusher = khr::push_descriptor::Device::new(&self.gpu.instance.raw, self.device);
                descriptor
                    .complete(write, |write| pusher.cmd_push_descriptor_set(commands, point, layout, set, &[write]));
            }
            for (&offset, (stages, bytes)) in &resources.push_constants {
                self.device.cmd_push_constants(commands, layout, *stages, offset, bytes);
            }
        }
    }
}

impl<'job> Resources<'job> {
    /// Puts a descriptor at one of the generated `bindings`.
    pub fn set(&mut self, binding: shader_embed::Binding, descriptor: Descriptor<'job>) {
        self.set_element(binding, 0, descriptor);
    }

    /// Puts a descriptor into an array of them.
    pub fn set_element(&mut self, binding: shader_embed::Binding, element: u32, descriptor: Descriptor<'job>) {
        self.write(binding.set, binding.write(self.raw_set(binding.set)).dst_array_element(element), descriptor);
    }

    /// Moves the [window](Descriptor::Window) of a dynamic buffer.
    pub fn set_offset(&mut self, binding: shader_embed::Binding, offset: u32) {
        self.dynamic_offsets.insert((binding.set, binding.binding), offset);
    }

    /// Gives a value to one of the generated `push_constants`.
    pub fn push(&mut self, range: PushRange, value: &impl Pod) {
        self.push_constants.insert(range.offset, (range.stages.into(), bytemuck::bytes_of(value).to_vec()));
    }

    /// Uses the very descriptor set that `owner` has with this number.
    pub fn share_set(&mut self, set: u32, owner: &Resources<'job>) {
        self.sets[set as usize] = owner.sets[set as usize];
    }

    fn raw_set(&self, set: u32) -> vk::DescriptorSet {
        self.sets[set as usize].unwrap_or_default()
    }

    fn write(&mut self, set: u32, write: vk::WriteDescriptorSet<'static>, descriptor: Descriptor<'job>) {
        if self.sets[set as usize].is_none() {
            return self.push_descriptors.push((set, write, descriptor));
        }
        // SAFETY: the validation layer checks the descriptor against the layout.
        descriptor.complete(write, |write| unsafe { self.device.update_descriptor_sets(&[write], &[]) });
    }
}
