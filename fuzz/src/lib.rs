//! What the fuzz targets share. An input is a shader file as in `tests/shaders`, of which only the options count.

#![forbid(unsafe_code)]

#[path = "../../tests/src/shader_file/options.rs"]
mod options;
#[path = "../../tests/src/rng.rs"]
mod rng;
#[path = "../../tests/src/token_edit.rs"]
mod token_edit;
mod validate;

use std::io;
use std::path::Path;

pub use rng::Rng;
use shader_core::{Compiler, Language, Optimize, Options, Outcome, Severity, Shader};

type Result<T = ()> = std::result::Result<T, String>;

const INPUT: &str = "input";

/// Panics unless `input` is refused, or gives valid modules at each level of optimisation.
pub fn compile(input: &[u8], language: Language) {
    let text = String::from_utf8_lossy(input);
    let files = |path: &Path| match path.to_str() {
        Some(INPUT) => Ok(input.to_vec()),
        Some("check.h") => Ok(include_bytes!("../../tests/shaders/include/check.h").to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    let mut shaders = pipeline(&text, language);
    for level in [Optimize::None, Optimize::Performance, Optimize::Size] {
        shaders.iter_mut().for_each(|shader| shader.options.optimize = level);
        let Some(modules) = checked(Compiler::new().compile(&shaders, &files)) else { return };
        let mut is_new = false;
        for (module, shader) in modules.iter().zip(&shaders) {
            is_new |= validate::once(&module.words, shader.options.target, &text);
        }
        if !is_new && level == Optimize::None {
            return;
        }
    }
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

/// Edits tokens, and now and then bytes. Gives the new size.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = Rng::new(seed.into());
    let edited = std::str::from_utf8(&data[..size]).map(|text| token_edit::edit_tokens(text, &mut rng));
    match edited {
        Ok(text) if text.len() <= most && !rng.one_in(8) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}
