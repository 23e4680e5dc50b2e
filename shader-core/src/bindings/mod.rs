//! From words and interfaces to Rust tokens.
