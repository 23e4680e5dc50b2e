//! What the fuzz targets share. An input is a shader file as in `tests/shaders`, of which only the options count.

#![deny(unsafe_code)]

mod edit;
mod findings;
#[path = "../../tests/src/inline_spirv.rs"]
mod inline_spirv;
#[path = "../../tests/src/shader_file/options.rs"]
mod options;
#[path = "../../tests/src/rng.rs"]
mod rng;
#[expect(unsafe_code, reason = "it calls a C library")]
mod spirv_tools;
#[path = "../../tests/src/token_edit.rs"]
mod token_edit;
mod validate;

use std::io;
use std::path::Path;

pub use edit::{cross, mutate};
pub use findings::collecting;
use libfuzzer_sys::Corpus;
pub use rng::Rng;
use shader_core::{Compiler, Language, Optimize, Options, Outcome, Severity, Shader};

type Result<T = ()> = std::result::Result<T, String>;

const INPUT: &str = "input";
const TRIES: usize = 3;

/// Panics unless `input` is refused, or gives valid modules at each level of optimisation.
///
/// What is refused is tried again without the lines that have errors, which would hide what comes of the others.
pub fn compile(input: &[u8], language: Language) -> Corpus {
    let (mut input, mut verdict) = (input.to_vec(), Corpus::Keep);
    for _ in 0..TRIES {
        let Err(errors) = compile_once(&input, language) else { break };
        // Errors pile up in a corpus that keeps them, until few of its edits reach the emitter.
        if std::env::var_os("SHADER_FUZZ_ACCEPTED_ONLY").is_some() {
            verdict = Corpus::Reject;
        }
        if errors.is_empty() {
            break;
        }
        errors.into_iter().for_each(|at| blank_line(&mut input, at));
    }
    verdict
}

/// A failure gives the offsets of the errors in `input`.
fn compile_once(input: &[u8], language: Language) -> std::result::Result<(), Vec<usize>> {
    let text = String::from_utf8_lossy(input);
    let files = |path: &Path| match path.to_str() {
        Some(INPUT) => Ok(input.to_vec()),
        Some("check.h") => Ok(include_bytes!("../../tests/shaders/include/check.h").to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    let mut shaders = pipeline(&text, language);
    for level in [Optimize::None, Optimize::Performance, Optimize::Size] {
        shaders.iter_mut().for_each(|shader| shader.options.optimize = level);
        let outcome = Compiler::new().compile(&shaders, &files);
        let errors = outcome.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        let places = errors.filter_map(|error| error.location.as_ref().filter(|place| place.path == Path::new(INPUT)));
        let offsets = places.map(|place| place.bytes.start).collect();
        let Some(modules) = checked(outcome) else { return Err(offsets) };
        let mut is_new = false;
        for (module, shader) in modules.iter().zip(&shaders) {
            is_new |= validate::once(&module.words, shader.options.target, &text);
        }
        if !is_new && level == Optimize::None {
            break;
        }
    }
    Ok(())
}

fn blank_line(input: &mut [u8], at: usize) {
    let (before, after) = input.split_at_mut(at.min(input.len()));
    let is_inside = |byte: &&mut u8| **byte != b'\n';
    let line = before.iter_mut().rev().take_while(is_inside).chain(after.iter_mut().take_while(is_inside));
    line.for_each(|byte| *byte = b' ');
}

/// The shaders that the `options`, `variant` and `stage` comments ask for. A wrong option ends its line.
fn pipeline(text: &str, language: Language) -> Vec<Shader> {
    let directives = || text.lines().filter_map(|line| line.strip_prefix("//@ ")?.split_once(':'));
    let mut common = Options::default();
    for (_, list) in directives().filter(|(name, _)| *name == "options" || name.starts_with("variant ")) {
        options::apply(&mut common, list, Path::new("")).ok();
    }
    let shader = |list: &str| {
        let mut options = common.clone();
        options::apply(&mut options, list, Path::new("")).ok();
        options.language = Some(language);
        Shader::from_file(INPUT, options)
    };
    let stages = directives().filter_map(|(name, list)| Some((name.strip_prefix("stage ")?, list)));
    let stages = stages.map(|(key, list)| shader(&format!("stage={key} define=STAGE_{} {list}", key.to_uppercase())));
    let shaders: Vec<Shader> = stages.take(6).collect();
    if shaders.is_empty() { vec![shader("")] } else { shaders }
}

/// The result. Panics unless there is either that or an error, and the diagnostics can be shown.
pub fn checked<T>(outcome: Outcome<T>) -> Option<T> {
    for diagnostic in &outcome.diagnostics {
        assert!(!diagnostic.message.starts_with("internal compiler error"), "{diagnostic}");
    }
    // Drawing a snippet costs more than compiling, so only the first and the last are drawn.
    for diagnostic in outcome.diagnostics.first().into_iter().chain(outcome.diagnostics.iter().skip(1).last()) {
        assert!(!diagnostic.to_string().is_empty());
    }
    let has_error = outcome.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    assert_eq!(outcome.value.is_none(), has_error, "a failure without an error");
    outcome.value
}
