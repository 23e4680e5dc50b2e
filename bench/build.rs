//! Lets the benchmark find libshaderc at run time.

fn main() {
    println!("cargo::rerun-if-env-changed=SHADERC_LIB_DIR");
    if let (Ok(folder), Ok(_)) = (std::env::var("SHADERC_LIB_DIR"), std::env::var("CARGO_FEATURE_PEERS")) {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
    }
}
