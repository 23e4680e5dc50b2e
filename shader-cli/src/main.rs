//! `shadec`.

fn main() {}
