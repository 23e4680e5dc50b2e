//! The compiler behind `shader-embed`: GLSL or HLSL in; SPIR-V, its interface and diagnostics out.
//!
//! Use it to compile while a program runs, or in a tool of your own. To compile when the program is built, use
//! `shader-embed` or `shader-build`.
//!
//! ```
//! # #[cfg(feature = "glsl")] {
//! use shader_core::{Compiler, Options, Shader};
//!
//! let text = "#version 450
//!     layout(local_size_x = 64) in;
//!     layout(set = 1, binding = 2) buffer Data { uint values[]; } data;
//!     void main() { data.values[gl_GlobalInvocationID.x] *= 2; }";
//! let shader = Shader::from_text("double.comp", text, Options::default());
//! let outcome = Compiler::new().compile(&[shader], &|path: &std::path::Path| std::fs::read(path));
//! for diagnostic in &outcome.diagnostics {
//!     eprintln!("{diagnostic}");
//! }
//! let module = &outcome.value.expect("the shader has errors")[0];
//! assert_eq!(module.words[0], 0x0723_0203);
//! assert_eq!(module.interface.resources[0].binding, 2);
//! # }
//! ```
//!
//! | feature | gives |
//! | --- | --- |
//! | `glsl`, `hlsl` (default) | the languages |
//! | `precompiled` | the interface of a `.spv` file |
//!
//! The features `bindings` and `verify-ir` serve the other crates of `shader-embed` and its tests. Like all that this
//! documentation does not show, they may change in any release.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(
    not(all(feature = "glsl", feature = "hlsl")),
    allow(dead_code, unused_imports, unused_variables, reason = "the shared steps serve a language that is left out")
)]

// In the order of the pipeline: a module imports only from those above it.
mod arena;
mod flags;
mod hash_index;
mod limits;
mod stage;
mod symbol;
mod target;

mod options;
mod source;

mod diagnostics;

mod dialect;
mod session;

mod preprocess;

mod types;

mod syntax;

mod fold;

mod layout;

mod tree;

mod check;
pub mod reflect;

mod interface;

#[cfg(feature = "precompiled")]
mod precompiled;

mod ir;

mod lower;

mod passes;

mod emit;

mod backend;

mod compiler;

#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod bindings;

#[doc(hidden)]
pub mod embed;

pub use compiler::{Compiler, Module, Outcome, Shader};
pub use diagnostics::{Diagnostic, Location, Severity};
pub use options::{
    BindingClass, BindingShift, DebugInfo, HlslLayout, HlslOptions, Language, Link, Optimize, Options, Warnings,
};
pub use source::Files;
pub use stage::Stage;
pub use target::{SpirvVersion, Target};
