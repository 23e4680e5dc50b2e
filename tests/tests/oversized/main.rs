//! Oversized shaders end in a module or in a short error: within 10 s and 2 GiB, from a thread with a 512 KiB stack.
//!
//! Each case runs in a process of its own, so that its time and memory can be told apart and an overflow of the stack
//! fails only that case. `-- --nocapture` prints what each took.

mod case;
mod growth;
mod length;
mod nesting;
mod searches;

use std::process::{Command, ExitCode};
use std::time::Duration;

use case::Case;
use cpu_time::ProcessTime;
use libtest_mimic::{Arguments, Failed, Trial};
use shader_core::Optimize;

const CHILD: &str = "SHADER_TESTS_OVERSIZED_CASE";
const MOST_TIME: Duration = Duration::from_secs(10);
const MOST_MIB: u64 = 2048;
const STACK_BYTES: usize = 512 << 10;

fn main() -> ExitCode {
    let cases = [nesting::cases(), growth::cases(), length::cases(), searches::cases()]
        .into_iter()
        .flatten()
        .flat_map(Case::in_each_language);
    if let Ok(name) = std::env::var(CHILD) {
        cases.filter(|case| case.name == name).for_each(|case| run_here(&case));
        return ExitCode::SUCCESS;
    }
    let arguments = Arguments::from_args();
    let is_verbose = arguments.nocapture;
    let trials = cases.map(|case| Trial::test(case.name.clone(), move || run_apart(&case.name, is_verbose)));
    libtest_mimic::run(&arguments, trials.collect()).exit_code()
}

fn run_apart(name: &str, is_verbose: bool) -> Result<(), Failed> {
    let output = Command::new(std::env::current_exe()?).env(CHILD, name).output()?;
    if is_verbose {
        print!("{}", String::from_utf8_lossy(&output.stdout));
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    if output.status.success() { Ok(()) } else { Err(format!("{}\n{complaint:.1500}", output.status).into()) }
}

fn run_here(case: &Case) {
    for level in [Optimize::None, Optimize::Performance] {
        let start = ProcessTime::now();
        let outcomes = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            let worker = thread.spawn_scoped(scope, || case.compile(level)).expect("a thread");
            while !worker.is_finished() {
                std::thread::sleep(Duration::from_millis(20));
                if start.elapsed() > MOST_TIME || peak_mib() > MOST_MIB {
                    eprintln!("stopped at {:.1?} and {} MiB, with optimisation {level:?}", start.elapsed(), peak_mib());
                    std::process::exit(1);
                }
            }
            worker.join().expect("no panic")
        });
        println!("{} {level:?}: {:.2} s, {} MiB", case.name, start.elapsed().as_secs_f64(), peak_mib());
        case.judge(&outcomes);
        if outcomes.iter().all(|outcome| outcome.value.is_none()) {
            return;
        }
    }
}

/// The most memory that this process has held. Only Linux tells it this way; elsewhere it is zero.
fn peak_mib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    kib.unwrap_or(0u64) >> 10
}
