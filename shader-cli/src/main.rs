//! `shadec`: a GLSL and HLSL compiler that takes glslc's command line.

#![forbid(unsafe_code)]

mod args;
mod batch;
mod depfile;
mod disk;
mod job;
mod json;
mod messages;
mod output;
mod reflect;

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
