//! What generated code needs and users do not. Nothing here is stable.

mod checks;
mod pod;
mod words;

pub use bytemuck::zeroed;
pub use checks::{
    check_offset, check_placement, check_room, check_shared, check_size, check_struct, field_size, shared_binding,
};
pub use pod::{Field, FieldFallback, Identity, Packable, debug_struct, pod_size, truncate};
#[cfg(feature = "macros")]
pub use shader_macros::*;
pub use words::words;
