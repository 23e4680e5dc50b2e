//! Just enough Vulkan to run shaders with no window, under the validation layer.
//!
//! A [`Gpu`] is a device with every feature that it offers turned on. A [`Job`] makes buffers and pipelines on it,
//! runs them to completion, and destroys them all when it is dropped.
//!
//! # Soundness
//!
//! Each `unsafe` block here relies on the same two facts, and says only what it needs beyond them: a job's objects
//! live until the job is dropped, and nothing runs on the device between calls. What no wrapper can promise is that
//! the caller's shaders and sizes are valid. The validation layer checks those and refuses the call, which is good
//! enough for tests and examples and for nothing else.

#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod buffer;
mod compute;
mod descriptors;
mod device;
mod error;
mod instance;
mod job;
mod shader;

pub use ash::vk;
pub use buffer::Buffer;
pub use descriptors::{Binding, Descriptor, Resources};
pub use device::Gpu;
pub use error::{Error, Result};
pub use job::Job;
pub use shader::Shader;
