//! The compiler behind `shader-embed`: GLSL or HLSL in; SPIR-V, its interface and diagnostics out.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(
    not(all(feature = "glsl", feature = "hlsl")),
    allow(dead_code, unused_imports, unused_variables, reason = "the shared steps serve a language that is left out")
)]

// In the order of the pipeline: a module imports only from those above it.
mod arena;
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
