//! GLSL and HLSL compiled to SPIR-V by `cargo build` alone.

#![no_std]
