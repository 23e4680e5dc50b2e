//! Times shader-core beside shaderc and naga: in one process, on one thread, over the same files.

mod contender;
mod measure;
#[cfg(feature = "peers")]
mod peers;
mod report;
mod settings;
mod workload;

use std::process::ExitCode;

use contender::{Contender, Ours};
use settings::Settings;
use workload::Workload;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let Some(settings) = Settings::from_command_line()? else {
        print!("{}", settings::USAGE);
        return Ok(());
    };
    let workload = Workload::gather(&settings)?;
    for &level in &settings.levels {
        let ours: Box<dyn Contender> = Box::new(Ours::new(&workload, &settings, level));
        #[cfg(feature = "peers")]
        let peers = peers::all(&workload, &settings, level)?;
        #[cfg(not(feature = "peers"))]
        let peers = [];
        let mut contenders: Vec<_> = std::iter::once(ours).chain(peers).collect();
        let results = measure::race(&mut contenders, &workload, settings.rounds);
        report::print(&results, &workload, &settings, level);
    }
    Ok(())
}
