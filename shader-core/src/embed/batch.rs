//! Compiling the plans of many modules at once, and generating their items.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::{Mistake, ModulePlan, ShaderPlan, fingerprint, in_parallel, watch};
use crate::bindings::{self, Axis, Combination, Generated, Items};
use crate::compiler::panic_message;
use crate::source::without_detours;
use crate::{Compiler, Diagnostic, Files, Module, Outcome, Severity};

/// What came of one plan.
#[derive(Debug, Default)]
pub struct Built {
    /// The module's items, unless a shader failed.
    pub items: Option<Items>,
    /// More items for the module, which reach `shader-embed` as `__embed`.
    pub extra: String,
    /// The shaders of each variant.
    pub pipelines: Vec<Vec<Module>>,
    /// The compiler's errors and warnings. One that several variants share is here once.
    pub diagnostics: Vec<Diagnostic>,
    /// The errors that have no place in a shader.
    pub errors: Vec<bindings::Error>,
    /// The entries of options that name nothing in this module.
    pub unmatched: Vec<bindings::Error>,
    /// The names of the files that were read.
    pub files_read: BTreeSet<PathBuf>,
    /// The names of those that were looked for and not found.
    pub files_missed: BTreeSet<PathBuf>,
}

/// One variant of one module.
struct Job<'a> {
    plan: &'a ModulePlan,
    combination: &'a [usize],
}

/// What came of a [`Job`], or the message of its panic.
type Compiled = Result<Outcome<Vec<Module>>, String>;

/// Builds each plan, on up to `threads` threads. `finish` gets the position of each and what came of it, on one of them.
pub fn build_all<Output: Send>(
    plans: &[&ModulePlan],
    files: &dyn Files,
    threads: usize,
    finish: &(dyn Fn(usize, Built) -> Output + Sync),
) -> Vec<Output> {
    let tables: Vec<_> = plans.iter().map(|plan| plan.variants.combinations()).collect();
    let compiled = compile_all(plans, &tables, files, threads);
    let positions: Vec<usize> = (0..plans.len()).collect();
    let finished = in_parallel(&positions, threads, &|_, &index| {
        let built = match &tables[index] {
            Ok(combinations) => {
                let outcomes = std::mem::take(&mut *compiled[index].lock().unwrap_or_else(PoisonError::into_inner));
                Built::gather(plans[index], combinations, outcomes).with_items(plans[index], combinations)
            }
            Err(mistake) => Built::failed(error(mistake.to_string())),
        };
        finish(index, built)
    });
    let or_bug = |(index, result): (usize, Result<Output, String>)| {
        result.unwrap_or_else(|panic| finish(index, Built::failed(bug(&panic))))
    };
    finished.into_iter().enumerate().map(or_bug).collect()
}

/// For each plan, the outcomes of its variants, for any one thread to take.
fn compile_all(
    plans: &[&ModulePlan],
    tables: &[Result<Vec<Vec<usize>>, Mistake>],
    files: &dyn Files,
    threads: usize,
) -> Vec<Mutex<Vec<Compiled>>> {
    let mut jobs = Vec::new();
    for (plan, table) in plans.iter().zip(tables) {
        jobs.extend(table.iter().flatten().map(|combination| Job { plan, combination }));
    }
    let mut outcomes = in_parallel(&jobs, threads, &|compiler, job| job.compile(compiler, files)).into_iter();
    tables
        .iter()
        .map(|table| Mutex::new(outcomes.by_ref().take(table.as_ref().map_or(0, Vec::len)).collect()))
        .collect()
}

impl Job<'_> {
    fn compile(&self, compiler: &mut Compiler, files: &dyn Files) -> Outcome<Vec<Module>> {
        let shaders = self.plan.pipeline(self.combination);
        if self.plan.skip_rust || self.plan.generator.words_only && !self.plan.reload {
            compiler.compile_words(&shaders, files)
        } else {
            compiler.compile(&shaders, files)
        }
    }
}

impl Built {
    fn failed(error: bindings::Error) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    fn with_items(self, plan: &ModulePlan, combinations: &[Vec<usize>]) -> Self {
        if plan.skip_rust || self.pipelines.is_empty() {
            return self;
        }
        let (Generated { items, errors, unmatched }, extra) = generate(plan, combinations, &self.pipelines);
        Self { items: Some(items), extra, errors, unmatched, ..self }
    }

    /// Joins the outcomes of the combinations.
    fn gather(plan: &ModulePlan, combinations: &[Vec<usize>], outcomes: Vec<Compiled>) -> Self {
        let mut built = Self::default();
        let mut positions = BTreeMap::new();
        let mut occurrences: Vec<Vec<&[usize]>> = Vec::new();
        for (combination, outcome) in combinations.iter().zip(outcomes) {
            let Ok(outcome) = outcome.map_err(|panic| built.errors.push(bug(&panic))) else { continue };
            built.pipelines.extend(outcome.value);
            built.files_read.extend(outcome.files_read);
            built.files_missed.extend(outcome.files_missed);
            for diagnostic in outcome.diagnostics {
                let position = *positions.entry(identity(&diagnostic)).or_insert_with(|| {
                    built.diagnostics.push(diagnostic);
                    occurrences.push(Vec::new());
                    occurrences.len() - 1
                });
                occurrences[position].push(combination);
            }
        }
        if !plan.variants.axes.is_empty() {
            for (diagnostic, found_in) in built.diagnostics.iter_mut().zip(&mut occurrences) {
                found_in.dedup();
                diagnostic.notes.push(name_variants(plan, found_in, combinations.len()));
            }
        }
        built.errors.dedup();
        if built.pipelines.len() < combinations.len() {
            built.pipelines.clear();
        }
        built
    }
}

/// What two diagnostics have in common if they are about one mistake, though met in several shaders or variants.
pub fn identity(diagnostic: &Diagnostic) -> String {
    let is_error = diagnostic.severity == Severity::Error;
    match &diagnostic.location {
        Some(at) => format!("{is_error} {} {:?} {}", without_detours(&at.path).display(), at.bytes, diagnostic.message),
        None => diagnostic.to_string(),
    }
}

fn name_variants(plan: &ModulePlan, found_in: &[&[usize]], total: usize) -> String {
    let first = found_in.first().map(|first| plan.variants.describe(first)).unwrap_or_default();
    match found_in.len() {
        1 => format!("in the variant `{first}`"),
        count if count == total => format!("in all {total} variants, of which the first is `{first}`"),
        count => format!("in {count} of the {total} variants, of which the first is `{first}`"),
    }
}

/// The module's items, and the extra ones for hot reload.
fn generate(plan: &ModulePlan, combinations: &[Vec<usize>], pipelines: &[Vec<Module>]) -> (Generated, String) {
    let generated = if plan.variants.axes.is_empty() {
        bindings::generate(&embedded(plan, &pipelines[0]), &plan.generator)
    } else {
        let axes: Vec<_> = plan.variants.axes.iter().map(|(name, values)| Axis::new(name, values.clone())).collect();
        let combinations = combinations.iter().zip(pipelines);
        let combinations =
            combinations.map(|(values, modules)| Combination::new(values.clone(), embedded(plan, modules)));
        bindings::generate_variants(&axes, &combinations.collect::<Vec<_>>(), &plan.generator)
    };
    let extra = plan.reload.then(|| watch::function(plan, combinations, pipelines, &generated.items));
    (generated, extra.unwrap_or_default())
}

fn embedded<'a>(plan: &ModulePlan, modules: &'a [Module]) -> Vec<bindings::Shader<'a>> {
    let unnamed = || plan.shaders.iter().zip(modules).filter(|(shader, _)| shader.constant.is_none());
    let embed = |(shader, module): (&ShaderPlan, &'a Module)| {
        let shares_stage = unnamed().filter(|(_, other)| execution_model(other) == execution_model(module)).count() > 1;
        let after_file = || bindings::constant_name(&shader.path.file_name().unwrap_or_default().to_string_lossy());
        let words_file = |folder| format!("{folder}/{}", words_file_name(&little_endian(&module.words)));
        bindings::Shader {
            name: shader.constant.clone().or_else(|| shares_stage.then(after_file)),
            words_file: plan.words_dir.as_ref().map(words_file),
            ..bindings::Shader::new(module)
        }
    };
    plan.shaders.iter().zip(modules).map(embed).collect()
}

/// The stage of a module's first entry point. It is read from the words, which may be all there is.
fn execution_model(module: &Module) -> Option<u32> {
    const HEADER_WORDS: usize = 5;
    let mut rest = module.words.get(HEADER_WORDS..)?;
    while rest.first()? & 0xffff != spirv::Op::EntryPoint as u32 {
        rest = rest.get((rest[0] >> 16).max(1) as usize..)?;
    }
    rest.get(1).copied()
}

/// A module's words as they are embedded and as a `.spv` file holds them.
pub fn little_endian(words: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(words.len() * 4);
    for word in words {
        bytes.extend_from_slice(&word.to_le_bytes());
    }
    bytes
}

/// Named after its bytes, a file of words can never be out of step with the Rust that includes it.
pub fn words_file_name(bytes: &[u8]) -> String {
    format!("{:016x}.spv", fingerprint(bytes))
}

fn error(message: String) -> bindings::Error {
    bindings::Error { entry: None, message, help: None }
}

/// Runs `work`, and turns a panic in it into an error that says what to report.
pub fn catch_bug<T>(work: impl FnOnce() -> T) -> Result<T, bindings::Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| bug(panic_message(&*payload)))
}

fn bug(panic: &str) -> bindings::Error {
    let help = format!("please report it with the shader, its options and the version, {}", env!("CARGO_PKG_VERSION"));
    bindings::Error { help: Some(help), ..error(format!("a bug in shader-embed stopped the compiler: {panic}")) }
}
