//! Create-infos for `ash` 0.38, from the generated constants (feature `ash-0-38`).
//!
//! Nothing here calls Vulkan. Each function gives values to edit and hand on, and each plain type of this crate
//! converts into its `vk` counterpart with `From`. The methods are in traits, so that those for another version of `ash`
//! can have the same names.
//!
//! ```no_run
//! use ash::{Device, prelude::VkResult, vk};
//! use shader_embed::ash_0_38::LayoutExt;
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

mod conversions;
mod infos;
mod methods;

pub use infos::{PoolInfo, SetLayoutInfo, VertexInputInfo};
pub use methods::{BindingExt, LayoutExt, ShaderExt};
