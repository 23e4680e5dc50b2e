//! Timing that holds up on a busy machine.

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use cpu_time::ProcessTime;

use crate::contender::Contender;
use crate::workload::{Input, Workload};

/// What one compiler made of one shader.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The least CPU time of any round.
    pub time: Duration,
    pub bytes: usize,
    pub body_instructions: usize,
}

pub struct Results {
    pub name: &'static str,
    /// One for each input.
    pub samples: Vec<Result<Sample, String>>,
}

/// The contenders take turns round by round, so that a slow spell of the machine falls on all.
pub fn race(contenders: &mut [Box<dyn Contender + '_>], workload: &Workload, rounds: u32) -> Vec<Results> {
    let mut results: Vec<_> = contenders.iter_mut().map(|contender| warm_up(contender.as_mut(), workload)).collect();
    for _ in 0..rounds.max(1) {
        for (contender, results) in contenders.iter_mut().zip(&mut results) {
            timed_round(contender.as_mut(), workload, results);
        }
    }
    results
}

/// Finds what the contender accepts, and lets it build whatever it builds once.
fn warm_up(contender: &mut dyn Contender, workload: &Workload) -> Results {
    let sample = |input: &Input| {
        let words = catch_unwind(AssertUnwindSafe(|| contender.compile(input))).unwrap_or(Err("it panics".into()))?;
        Ok(Sample { time: Duration::MAX, bytes: 4 * words.len(), body_instructions: body_instructions(&words) })
    };
    Results { samples: workload.inputs.iter().map(sample).collect(), name: contender.name() }
}

/// Never inlined, so that `valgrind --tool=callgrind --toggle-collect='*timed_round*'` counts nothing else.
#[inline(never)]
fn timed_round(contender: &mut dyn Contender, workload: &Workload, results: &mut Results) {
    contender.start_round();
    for (input, sample) in workload.inputs.iter().zip(&mut results.samples) {
        if let Ok(sample) = sample {
            // The whole process's clock also sees any thread that a compiler starts for its stack.
            let start = ProcessTime::now();
            drop(black_box(contender.compile(black_box(input))));
            sample.time = sample.time.min(start.elapsed());
        }
    }
}

/// The instructions from the first `OpFunction` on, without those that only give lines.
fn body_instructions(words: &[u32]) -> usize {
    const HEADER_WORDS: usize = 5;
    const OP_LINE: u32 = 8;
    const OP_FUNCTION: u32 = 54;
    const OP_NO_LINE: u32 = 317;
    let starts = std::iter::successors(Some(HEADER_WORDS), |&at| Some(at + (*words.get(at)? as usize >> 16).max(1)));
    let opcodes = starts.map_while(|at| Some(words.get(at)? & 0xffff));
    opcodes
        .skip_while(|&opcode| opcode != OP_FUNCTION)
        .filter(|opcode| !matches!(*opcode, OP_LINE | OP_NO_LINE))
        .count()
}
