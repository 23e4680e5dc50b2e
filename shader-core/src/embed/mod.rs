//! What the macros, `shader-build` and hot reload have in common. It is no part of the public surface.
//!
//! Each of the three states its options as [`Setting`]s and names its files within a [`Project`], so one shader
//! gives the same words through all of them.

// As in the crate, a module imports only from those above it.
mod fingerprint;
mod mistake;
mod option_kinds;
mod parallel;
mod project;
mod settings;
#[cfg(feature = "bindings")]
mod variants;

pub mod contract;

#[cfg(feature = "bindings")]
mod plan;

#[cfg(feature = "bindings")]
mod watch;

#[cfg(feature = "bindings")]
mod batch;

#[cfg(feature = "bindings")]
pub use batch::{Built, build_all, catch_bug, identity, little_endian, words_file_name};
pub use fingerprint::fingerprint;
pub use mistake::{Mistake, unknown_name};
pub use option_kinds::{Form, OPTIONS, OptionKind, Scope};
pub use parallel::in_parallel;
#[cfg(feature = "bindings")]
pub use plan::{ModulePlan, ShaderPlan, generator_list};
pub use project::{HEADERS, Project, slashed};
pub use settings::{Setting, compiler_options, conflict, stack};
#[cfg(feature = "bindings")]
pub use variants::{Variants, define_value};
