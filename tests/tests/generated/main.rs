//! What the modules of `shader!` hold, used as an application would use it.

#![forbid(unsafe_code)]

mod blocks;
mod collisions;
mod conditions;
mod constants;
mod descriptors;
mod hlsl;
mod hygiene;
mod names;
mod paths;
mod push;
mod scene;
mod sharing;
mod tails;
mod user_types;
mod vertices;

use shader_embed::Shader;
use shader_embed::bytemuck::{self, Pod};

/// The bytes of `value`, read as floats.
fn floats(value: &impl Pod) -> Vec<f32> {
    bytemuck::bytes_of(value).chunks(4).map(bytemuck::pod_read_unaligned).collect()
}

fn is_same_type<A: 'static, B: 'static>() -> bool {
    std::any::TypeId::of::<A>() == std::any::TypeId::of::<B>()
}

#[track_caller]
fn validate(shaders: &[Shader]) {
    shaders.iter().for_each(|shader| shader_tests::validate(shader.words(), shader_core::Target::Vulkan1_3));
}

/// Asserts the size of a struct and the offsets of its fields.
macro_rules! assert_layout {
    ($ty:ty, $size:expr $(, $field:ident: $offset:expr)*) => {
        $(assert_eq!(std::mem::offset_of!($ty, $field), $offset, "the offset of {}", stringify!($field));)*
        assert_eq!(size_of::<$ty>(), $size, "the size");
    };
}

use assert_layout;
