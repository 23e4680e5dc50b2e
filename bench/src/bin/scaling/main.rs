//! Checks that ten times the shader takes at most 15 times the time and memory.
//!
//! Arguments pick the rows whose names contain one of them. Each compilation runs in a process of its own, because the
//! most memory that a process has held never falls.

mod shapes;

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};

use cpu_time::ProcessTime;
use shader_core::{Compiler, Language, Optimize, Options, Shader};
use shapes::{SHAPES, Shape};

const COUNTS: [usize; 2] = [5_000, 50_000];
const MOST_GROWTH: f64 = 15.0;
/// A row that is over the mark is measured again, up to this often, and the least figures count.
const ROUNDS: usize = 3;
const CHILD: &str = "--measure";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Row {
    name: String,
    shape: &'static Shape,
    language: Language,
    level: Optimize,
}

/// CPU seconds and MiB.
type Cost = [f64; 2];

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, name, count] = &arguments[..]
        && flag == CHILD
    {
        let [seconds, mib] = measure_here(&rows().find(|row| row.name == *name).ok_or("no such row")?, count.parse()?)?;
        println!("{seconds} {mib}");
        return Ok(ExitCode::SUCCESS);
    }
    println!("{:32} {:>17} {:>17} {:>7} {:>7}", "", COUNTS[0], COUNTS[1], "time", "memory");
    let mut is_linear = true;
    for row in rows().filter(|row| arguments.is_empty() || arguments.iter().any(|part| row.name.contains(part))) {
        let costs = least_costs(&row)?;
        let [small, large] = costs.map(|[seconds, mib]| format!("{seconds:.3} s {mib:5.1} MiB"));
        let [time, memory] = growth(costs);
        let verdict = if grows_linearly(costs) { "" } else { "  too much" };
        println!("{:32} {small:>17} {large:>17} {time:6.1}x {memory:6.1}x{verdict}", row.name);
        is_linear &= grows_linearly(costs);
    }
    Ok(if is_linear { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn rows() -> impl Iterator<Item = Row> {
    let languages = [("glsl", Language::Glsl), ("hlsl", Language::Hlsl)];
    let levels = [("O0", Optimize::None), ("O", Optimize::Performance)];
    SHAPES.iter().flat_map(move |shape| {
        languages.into_iter().flat_map(move |(key, language)| {
            levels.map(|(flag, level)| Row { name: format!("{}/{key}/{flag}/", shape.name), shape, language, level })
        })
    })
}

fn growth([small, large]: [Cost; 2]) -> [f64; 2] {
    [large[0] / small[0], large[1] / small[1]]
}

fn grows_linearly(costs: [Cost; 2]) -> bool {
    !growth(costs).iter().any(|&factor| factor > MOST_GROWTH)
}

fn least_costs(row: &Row) -> Result<[Cost; 2]> {
    let mut least = [[f64::MAX; 2]; 2];
    for _ in 0..ROUNDS {
        for (least, count) in least.iter_mut().zip(COUNTS) {
            let cost = measure_apart(row, count)?;
            *least = [least[0].min(cost[0]), least[1].min(cost[1])];
        }
        if grows_linearly(least) {
            break;
        }
    }
    Ok(least)
}

fn measure_apart(row: &Row, count: usize) -> Result<Cost> {
    let output = Command::new(std::env::current_exe()?).args([CHILD, &row.name, &count.to_string()]).output()?;
    let printed = String::from_utf8(output.stdout)?;
    let complaint = || format!("{}: {}", row.name, String::from_utf8_lossy(&output.stderr));
    let (seconds, mib) = printed.trim().split_once(' ').ok_or_else(complaint)?;
    Ok([seconds.parse()?, mib.parse()?])
}

fn measure_here(row: &Row, count: usize) -> Result<Cost> {
    let compile = |count: usize| {
        let mut options = Options::default();
        (options.language, options.optimize) = (Some(row.language), row.level);
        let shader = Shader::from_text("a.comp", row.shape.text(row.language, count), options);
        let (held, start) = (status_mib("VmRSS:"), ProcessTime::now());
        let outcome = Compiler::new().compile(&[shader], &|path: &Path| std::fs::read(path));
        let cost = [start.elapsed().as_secs_f64(), status_mib("VmHWM:") - held];
        outcome.value.map(|_| cost).ok_or_else(|| outcome.diagnostics[0].to_string())
    };
    // The first run brings the compiler's code into memory, which would flatter the ratios.
    compile(10)?;
    Ok(compile(count)?)
}

/// A figure that Linux keeps about this process. Elsewhere it is not a number.
fn status_mib(key: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok());
    kib.unwrap_or(f64::NAN) / 1024.0
}
