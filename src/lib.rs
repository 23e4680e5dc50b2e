//! GLSL and HLSL compiled to SPIR-V by `cargo build` alone, with Rust types for the shader's interface.
//!
//! `include_shader!` gives the words of one shader. `shader!` makes a module of a whole pipeline, and `shader-build`
//! does the same for a folder from `build.rs`. The rest of this crate is the types that those modules name.
//!
//! ```
//! shader_embed::shader! {
//!     mod double {
//!         comp: glsl! {
//!             #version 450
//!             layout(local_size_x = 64) in;
//!             layout(binding = 2) buffer Data { float values[]; } data;
//!             layout(push_constant) uniform Push { float factor; } push;
//!             void main() { data.values[gl_GlobalInvocationID.x] *= push.factor; }
//!         },
//!     }
//! }
//!
//! let spirv: &[u32] = double::COMP.words();
//! let push = double::Push { factor: 2.0 };
//! assert_eq!(shader_embed::bytemuck::bytes_of(&push), 2f32.to_ne_bytes());
//! assert_eq!(double::bindings::DATA.binding, 2);
//! ```
//!
//! | in a module | type |
//! | --- | --- |
//! | `VERT`, `FRAG`, … | [`Shader`] |
//! | `LAYOUT` | [`Layout`] |
//! | `bindings::*` | [`Binding`] |
//! | `push_constants::*` | [`PushRange`] |
//! | `inputs::*`, `outputs::*` | [`Varying`] |
//! | `Vertex::ATTRIBUTES`, `VERTEX_BUFFERS` | [`VertexAttribute`], [`VertexBuffer`] |
//! | `SpecConstants::ENTRIES` | [`SpecEntry`] |
//! | the fields of structs | numbers, arrays, [`Padded`], [`TrimmedArray`], [`DeviceAddress`] |
//!
//! | feature | gives |
//! | --- | --- |
//! | `macros` (default) | the two macros |
//! | `glsl`, `hlsl` (default) | the languages that the macros take |
//! | `precompiled` | `.spv` files in the macros |
//! | `ash-0-38` | create-infos for `ash`, in the module `ash_0_38` |
//! | `reload` | the compiler in the program, for [hot reload](reload); needs `std`, and `glsl` or `hlsl` |
//!
//! What this documentation does not show is there for generated code alone, and may change in any release. So keep
//! `shader-build` at the same version as this crate.

#![no_std]
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

#[cfg(feature = "ash-0-38")]
extern crate alloc;
#[cfg(feature = "reload")]
extern crate std;

// A module imports only from those above it.
mod address;
mod flags;
mod format;
mod padded;
mod stage;

mod layout;
mod shader;
mod vertex;

#[cfg(feature = "ash-0-38")]
pub mod ash_0_38;
pub mod reload;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

#[cfg(feature = "macros")]
mod macros;

pub use address::DeviceAddress;
pub use bytemuck;
pub use format::Format;
pub use layout::{Binding, BindingFlags, DescriptorKind, Layout, PushRange, SetLayout};
pub use padded::{Padded, TrimmedArray};
pub use shader::{Shader, SpecEntry};
pub use stage::{Stage, Stages};
pub use vertex::{InputRate, Varying, VertexAttribute, VertexBuffer};
