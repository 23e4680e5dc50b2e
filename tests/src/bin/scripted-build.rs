//! A build script over `shaders` in the current folder, for the tests that must kill one or limit what it may do.

use std::process::ExitCode;

fn main() -> ExitCode {
    let build = shader_build::Build::new().dir("shaders").include("lib").debug("source").table(true).spv_dir("spv");
    match build.try_compile() {
        Ok(summary) => {
            eprintln!("compiled {}", summary.compiled.len());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
