//! Compiles a folder of shaders from `build.rs`.
