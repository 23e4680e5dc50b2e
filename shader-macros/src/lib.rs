//! The procedural macros of `shader-embed`.
