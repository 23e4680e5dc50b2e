//! `shadec`: a GLSL and HLSL compiler that takes glslc's command line.

#![forbid(unsafe_code)]

// A module imports only from those above it.
mod disk;
mod float;
mod json;

mod assembly;

mod output;

mod messages;
mod reflect;

mod args;
mod depfile;
mod job;

mod batch;

use std::process::ExitCode;

use args::Request;
use output::Destination;

const BAD_COMMAND_LINE: u8 = 2;

fn main() -> ExitCode {
    let text = match args::parse(std::env::args_os().skip(1).collect()) {
        Ok(Request::Run(command)) => return if batch::run(&command) { ExitCode::SUCCESS } else { ExitCode::FAILURE },
        Ok(Request::Help) => include_str!("help.txt"),
        Ok(Request::Version) => concat!("shadec ", env!("CARGO_PKG_VERSION"), "\n"),
        Err(problem) => {
            messages::print_usage_error(&problem);
            return ExitCode::from(BAD_COMMAND_LINE);
        }
    };
    if Destination::StandardOutput.write(text.as_bytes()).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
