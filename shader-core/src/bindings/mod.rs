//! From words and interfaces to Rust, as text, for the macros, `shader-build` and `shadec`. It is no part of the
//! public surface.
//!
//! There are two steps. [`generate`] turns one pipeline into [`Items`], which depend on nothing else, so they can be
//! made on any thread and kept between builds. [`Rust::new`] then puts any number of them into [`Module`]s and
//! defines each struct once, which is little more than joining strings.
//!
//! ```
//! use shader_core::bindings::{Module, Options, Rust, Shader, generate};
//!
//! fn to_rust(compiled: &[shader_core::Module]) -> String {
//!     let shaders: Vec<_> = compiled.iter().map(Shader::new).collect();
//!     let generated = generate(&shaders, &Options::default());
//!     Rust::new(&[Module::new("scene", generated.items)]).to_text("::shader_embed")
//! }
//! ```

mod condition;
mod names;
mod options;
mod paths;
mod text;

mod contents;
mod entries;
mod items;
mod shared;

mod module;

mod embedded;
mod numbers;

mod listing;
mod structs;

mod constants;
mod descriptors;
mod formats;
mod push;
mod specialization;
mod varyings;
mod vertex;

mod pipeline;

mod variants;

pub use condition::attribute_condition;
pub use embedded::Shader;
pub use items::Items;
pub use module::{Module, Rust};
pub use names::{constant_name, module_name};
pub use options::{Error, OptionName, Options};
pub use pipeline::{Generated, generate};
pub use variants::{Axis, Combination, generate_variants};
