//! Links `shadec` at a fixed address where that is known to work.
//!
//! Relocating its tables takes a sixth of a run on one shader. A build that chooses a `relocation-model` keeps it.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name: &str| env::var(name).unwrap_or_default();
    if setting("TARGET") == "x86_64-unknown-linux-gnu"
        && !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        && !setting("CARGO_ENCODED_RUSTFLAGS").contains("relocation-model")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
