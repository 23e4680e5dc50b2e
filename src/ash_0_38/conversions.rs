//! The plain types as their `vk` counterparts.

use ash::vk;

use crate::{
    Binding, BindingFlags, DescriptorKind, Format, InputRate, PushRange, SpecEntry, Stage, Stages, VertexAttribute,
    VertexBuffer,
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
