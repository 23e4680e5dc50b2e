//! Spreading jobs over threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::compiler::{Compiler, panic_message};

/// The caller's own stack may be small: rust-analyzer's is. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 64 << 20;

/// The compiler of a finished worker, so that the next macro call need not lex the same headers again. Only one is
/// kept, because an editor's process lives long.
static IDLE: Mutex<Option<Compiler>> = Mutex::new(None);

fn swap_idle(compiler: Option<Compiler>) -> Option<Compiler> {
    std::mem::replace(&mut *IDLE.lock().ok()?, compiler)
}

/// Runs `work` on each job, on up to `threads` threads, and gives the results in order. A panic gives its message.
pub fn in_parallel<Job: Sync, Output: Send>(
    jobs: &[Job],
    threads: usize,
    work: &(dyn Fn(&mut Compiler, &Job) -> Output + Sync),
) -> Vec<Result<Output, String>> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let (mut compiler, mut results) = (swap_idle(None).unwrap_or_default(), Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else {
                swap_idle(Some(compiler));
                return results;
            };
            let result = catch_unwind(AssertUnwindSafe(|| work(&mut compiler, job)));
            if result.is_err() {
                compiler = Compiler::new();
            }
            results.push((index, result.map_err(|payload| panic_message(&*payload).to_owned())));
        }
    };
    let mut results = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).ok();
        let spawned: Vec<_> = (0..threads.max(1).min(jobs.len())).filter_map(spawn).collect();
        if spawned.is_empty() {
            return worker();
        }
        spawned.into_iter().flat_map(|thread| thread.join().unwrap_or_default()).collect()
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_a_panic_spoils_only_its_own() {
        let jobs: Vec<u32> = (0..100).collect();
        let results = in_parallel(&jobs, 4, &|_, &job| if job == 7 { panic!("job {job}") } else { job * 2 });
        let expected: Vec<_> =
            jobs.iter().map(|&job| if job == 7 { Err("job 7".into()) } else { Ok(job * 2) }).collect();
        assert_eq!(results, expected);
    }
}
