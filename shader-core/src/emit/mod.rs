//! From the IR to SPIR-V words.
