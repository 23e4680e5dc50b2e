//! Just enough Vulkan to run shaders with no window, under the validation layer.
//!
//! A [`Gpu`] is a device with every feature that it offers turned on. A [`Job`] makes buffers and pipelines on it,
//! runs them to completion, and destroys them all when it is dropped. Layouts, stages and vertex input come from the
//! constants that shader-embed generates, through its feature `ash-0-38`: see `resources.rs` and `shader.rs`.
//!
//! # Soundness
//!
//! Each `unsafe` block here relies on the same two facts, and says only what it needs beyond them: a job's objects
//! live until the job is dropped, and nothing runs on the device between calls. What no wrapper can promise is that
//! the caller's shaders and sizes are valid. The validation layer checks those and refuses the call, which is good
//! enough for tests and examples and for nothing else.

#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod acceleration;
mod buffer;
mod compute;
mod descriptors;
mod device;
mod error;
mod graphics;
mod image;
mod instance;
mod job;
#[cfg(feature = "png")]
mod picture;
mod rays;
mod resources;
mod shader;

pub use acceleration::{AccelerationStructure, Instance};
pub use ash::vk;
pub use buffer::{Buffer, Texels};
pub use descriptors::{Binding, Descriptor};
pub use device::Gpu;
pub use error::{Error, Result};
pub use graphics::{Draw, Primitives};
pub use image::{Image, Sampler, Shape};
pub use job::Job;
pub use rays::{Rays, Record};
pub use resources::Resources;
pub use shader::Shader;
