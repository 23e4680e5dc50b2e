//! Compiles a folder of GLSL and HLSL shaders from `build.rs`, into Rust modules for `shader-embed`.
//!
//! ```no_run
//! // in `fn main` of build.rs
//! shader_build::Build::new()
//!     .dir("shaders")
//!     .target("vulkan1.3")
//!     .exclude("old/**")
//!     .files("rt/**", |o| o.define("MAX_BOUNCES", 4))
//!     .pipeline("scene", ["scene.vert", "scene.frag"])
//!     .shader("matmul_f16", "matmul.comp", |o| o.define("T", "float16_t"))
//!     .compile();
//! ```
//!
//! The crate then takes in the modules with
//! `mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }`, and the words of `shaders/post/blur.comp`
//! are `shaders::post::blur_comp::COMP.words()`.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// A module imports only from those above it.
mod atomic;
mod error;
mod glob;
mod options;
mod request;
mod sources;

mod scan;

mod catalog;

mod product;

mod cache;

mod export;
mod rerun;
mod rust;

mod output;

mod run;

mod build;

pub use build::Build;
pub use error::Error;
pub use options::Options;
pub use run::Summary;
