//! Keeps a compilation from taking its caller down, by a deep stack or by a panic.
//!
//! Nearly all shaders nest little, and run on the caller's thread. One that nests more is compiled again on a thread
//! with a large stack, so only it pays for that thread.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::run::Run;
use super::{Outcome, Shader};
use crate::check::TooDeep;
use crate::diagnostics::Subject;
use crate::preprocess::{HeaderCache, Loader};
use crate::session::Session;
use crate::source::Span;
use crate::{Diagnostic, Files, Severity, limits};

/// The steps to run. They give `None` only after reporting an error.
type Work<'a, T> = &'a (dyn Fn(&mut Run) -> Result<Option<T>, TooDeep> + Sync);

pub(super) fn run<T: Send>(
    headers: &mut HeaderCache,
    shaders: &[Shader],
    files: &dyn Files,
    work: Work<T>,
) -> Outcome<T> {
    let mut value = None;
    let (diagnostics, loader) = run_untyped(headers, shaders, files, &mut |run| {
        value = work(run)?;
        Ok(())
    });
    let has_failed = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let value = if has_failed { None } else { value };
    Outcome { value, diagnostics, files_read: loader.files_read, files_missed: loader.files_missed }
}

type UntypedWork<'a> = &'a mut (dyn FnMut(&mut Run) -> Result<(), TooDeep> + Send);

/// Apart from [`run`] so that it is built once, and not for each type of result.
fn run_untyped<'a>(
    headers: &'a mut HeaderCache,
    shaders: &[Shader],
    files: &'a dyn Files,
    work: UntypedWork,
) -> (Vec<Diagnostic>, Loader<'a>) {
    let mut loader = Loader::new(files, headers);
    let mut session = Session::default();
    if attempt(&mut session, &mut loader, shaders, limits::NESTING_ON_CALLERS_STACK, work).is_err() {
        session = Session::default();
        attempt_on_large_stack(&mut session, &mut loader, shaders, work);
    }
    if session.reports.is_empty() {
        return (Vec::new(), loader);
    }
    let subjects: Vec<Subject> =
        shaders.iter().map(|shader| Subject { path: &shader.path, warnings: shader.options.warnings }).collect();
    (session.reports.finish(&session.sources, &session.names, &subjects), loader)
}

fn attempt(
    session: &mut Session,
    loader: &mut Loader,
    shaders: &[Shader],
    depth_limit: u32,
    work: UntypedWork,
) -> Result<(), TooDeep> {
    let mut run = Run { session, loader, shaders, depth_limit, step: "starting" };
    // All that a panic can leave half done is dropped with the session; the cache of headers is always whole.
    catch_unwind(AssertUnwindSafe(|| work(&mut run))).unwrap_or_else(|payload| {
        report_panic(&mut run, &*payload);
        Ok(())
    })
}

#[cold]
fn attempt_on_large_stack(session: &mut Session, loader: &mut Loader, shaders: &[Shader], work: UntypedWork) {
    let spawned = std::thread::scope(|scope| {
        let deep = || {
            if let Err(TooDeep(span)) = attempt(session, loader, shaders, limits::NESTING, work) {
                session
                    .reports
                    .error(span, format!("this is nested past the limit of {} levels", limits::NESTING))
                    .note("in a chain such as `a + b + c`, each operator is a level")
                    .help("move parts of it into variables or functions of their own");
            }
        };
        std::thread::Builder::new().stack_size(limits::DEEP_STACK_BYTES).spawn_scoped(scope, deep).map(drop)
    });
    if let Err(error) = spawned {
        let message = format!("cannot start the thread that deeply nested code needs: {error}");
        session.reports.error(Span::NONE, message);
    }
}

#[cold]
fn report_panic(run: &mut Run, payload: &(dyn Any + Send)) {
    let message = format!("internal compiler error while {}: {}", run.step, panic_message(payload));
    run.session
        .reports
        .error(Span::NONE, message)
        .note(concat!("this is a bug in shader-embed ", env!("CARGO_PKG_VERSION"), ", and not a mistake of yours"))
        .help("please report it with this message, the options, and the shader as `shadec -E` prints it");
}

pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref::<&str>().copied());
    text.unwrap_or("unknown cause")
}
