//! The tables. Two compilers are only ever compared on the shaders that both accept.

use std::cmp::Reverse;

use shader_core::Optimize;

use crate::contender::source_lines;
use crate::measure::{Results, Sample};
use crate::settings::Settings;
use crate::workload::Workload;

#[derive(Default)]
struct Total {
    seconds: f64,
    lines: f64,
    bytes: f64,
    body_instructions: f64,
}

/// `results` start with ours.
pub fn print(results: &[Results], workload: &Workload, settings: &Settings, level: Optimize) {
    let lines: Vec<usize> = workload.inputs.iter().map(|input| source_lines(input, workload, settings)).collect();
    let accepted = results.iter().map(|r| format!("{} {}", r.name, r.samples.iter().flatten().count()));
    println!("optimize: {level:?}; best CPU time of {} rounds", settings.rounds.max(1));
    println!("of {} shaders, accepted: {}", lines.len(), accepted.collect::<Vec<_>>().join(", "));

    let ours = &results[0];
    compare(&[ours], &lines);
    for peer in &results[1..] {
        compare(&[ours, peer], &lines);
    }
    list_slowest(ours, workload, &lines, settings.slowest);
    if settings.list_refused {
        results.iter().for_each(|results| list_refused(results, workload));
    }
    println!();
}

fn compare(contenders: &[&Results], lines: &[usize]) {
    let shared: Vec<usize> = (0..lines.len()).filter(|&i| contenders.iter().all(|c| c.samples[i].is_ok())).collect();
    if shared.is_empty() {
        return;
    }
    let title = format!("on {} shaders", shared.len());
    println!("\n{title:<18}{:>11}{:>11}{:>12}{:>11}{:>14}", "total ms", "µs each", "lines/s", "bytes", "instructions");
    let totals: Vec<Total> = contenders.iter().map(|results| total(results, &shared, lines)).collect();
    for (Results { name, .. }, Total { seconds, lines, bytes, body_instructions }) in contenders.iter().zip(&totals) {
        let (ms, each, rate) = (seconds * 1e3, seconds * 1e6 / shared.len() as f64, lines / seconds);
        println!("  {name:<16}{ms:>11.2}{each:>11.1}{rate:>12.0}{bytes:>11}{body_instructions:>14}");
    }
    if let [ours, peer] = &totals[..] {
        println!(
            "  {:.2} times as fast, with {:.3} of the bytes and {:.3} of the function-body instructions",
            peer.seconds / ours.seconds,
            ours.bytes / peer.bytes,
            ours.body_instructions / peer.body_instructions
        );
    }
}

fn total(results: &Results, inputs: &[usize], lines: &[usize]) -> Total {
    let mut total = Total::default();
    for &input in inputs {
        if let Ok(sample) = &results.samples[input] {
            total.seconds += sample.time.as_secs_f64();
            total.lines += lines[input] as f64;
            total.bytes += sample.bytes as f64;
            total.body_instructions += sample.body_instructions as f64;
        }
    }
    total
}

fn list_slowest(results: &Results, workload: &Workload, lines: &[usize], count: usize) {
    let accepted =
        results.samples.iter().enumerate().filter_map(|(input, sample)| Some((input, sample.as_ref().ok()?)));
    let mut samples: Vec<(usize, &Sample)> = accepted.collect();
    samples.sort_by_key(|(_, sample)| Reverse(sample.time));
    for &(input, sample) in samples.iter().take(count) {
        println!(
            "{:>9} µs {:>7} lines  {}",
            sample.time.as_micros(),
            lines[input],
            workload.inputs[input].path.display()
        );
    }
}

fn list_refused(results: &Results, workload: &Workload) {
    for (input, sample) in workload.inputs.iter().zip(&results.samples) {
        if let Err(reason) = sample {
            let reason = reason.lines().take(2).collect::<Vec<_>>().join(" ");
            println!("{} refuses {}: {reason}", results.name, input.path.display());
        }
    }
}
