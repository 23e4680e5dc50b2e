//! What shaders can be given, and how Vulkan is told of it.

use ash::vk;

use crate::{AccelerationStructure, Buffer, Image, Sampler, Texels};

/// Something that a shader can be given.
#[derive(Clone, Copy)]
pub enum Descriptor<'job> {
    /// A uniform buffer.
    Uniform(Buffer<'job>),
    /// A storage buffer.
    Storage(Buffer<'job>),
    /// So many bytes of a buffer, for a dynamic descriptor.
    Window(Buffer<'job>, usize),
    /// A uniform texel buffer.
    UniformTexels(Texels<'job>),
    /// A storage texel buffer.
    StorageTexels(Texels<'job>),
    /// A sampled image.
    Texture(Image<'job>),
    /// A sampler.
    Sampler(Sampler<'job>),
    /// An image with its sampler.
    Combined(Image<'job>, Sampler<'job>),
    /// A storage image.
    StorageImage(Image<'job>),
    /// An input attachment.
    InputAttachment(Image<'job>),
    /// What rays are traced through.
    Scene(AccelerationStructure<'job>),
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

impl Descriptor<'_> {
    pub(crate) fn kind(self) -> vk::DescriptorType {
        match self {
            Self::Uniform(_) => vk::DescriptorType::UNIFORM_BUFFER,
            Self::Storage(_) => vk::DescriptorType::STORAGE_BUFFER,
            Self::Window(..) => vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC,
            Self::UniformTexels(_) => vk::DescriptorType::UNIFORM_TEXEL_BUFFER,
            Self::StorageTexels(_) => vk::DescriptorType::STORAGE_TEXEL_BUFFER,
            Self::Texture(_) => vk::DescriptorType::SAMPLED_IMAGE,
            Self::Sampler(_) => vk::DescriptorType::SAMPLER,
            Self::Combined(..) => vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
            Self::StorageImage(_) => vk::DescriptorType::STORAGE_IMAGE,
            Self::InputAttachment(_) => vk::DescriptorType::INPUT_ATTACHMENT,
            Self::Scene(_) => vk::DescriptorType::ACCELERATION_STRUCTURE_KHR,
        }
    }

    /// Adds this descriptor to `write`, which says where it goes, and hands the whole to `apply`.
    pub(crate) fn complete(self, write: vk::WriteDescriptorSet<'_>, apply: impl FnOnce(vk::WriteDescriptorSet<'_>)) {
        let bytes = |buffer: Buffer<'_>, range| [vk::DescriptorBufferInfo { buffer: buffer.raw, offset: 0, range }];
        let image = |image_view, sampler| {
            [vk::DescriptorImageInfo { sampler, image_view, image_layout: vk::ImageLayout::GENERAL }]
        };
        match self {
            Self::Uniform(buffer) | Self::Storage(buffer) => apply(write.buffer_info(&bytes(buffer, vk::WHOLE_SIZE))),
            Self::Window(buffer, size) => apply(write.buffer_info(&bytes(buffer, size as u64))),
            Self::UniformTexels(texels) | Self::StorageTexels(texels) => apply(write.texel_buffer_view(&[texels.raw])),
            Self::Texture(it) | Self::StorageImage(it) | Self::InputAttachment(it) => {
                apply(write.image_info(&image(it.view, vk::Sampler::null())));
            }
            Self::Sampler(sampler) => apply(write.image_info(&image(vk::ImageView::null(), sampler.raw()))),
            Self::Combined(it, sampler) => apply(write.image_info(&image(it.view, sampler.raw()))),
            Self::Scene(scene) => {
                let scenes = [scene.raw];
                let mut more =
                    vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(&scenes);
                apply(write.descriptor_count(1).push_next(&mut more));
            }
        }
    }
}
