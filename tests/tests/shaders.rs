//! Runs the files under `tests/shaders`, each of which states its own expectations. See `docs/testing.md`.

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let tests = shader_tests::shader_file::discover("shaders".as_ref());
    let trials = tests.into_iter().map(|test| Trial::test(test.name.clone(), move || Ok(test.run()?)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
