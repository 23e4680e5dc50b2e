//! Compiles a case and holds the result to its expectations.

use std::path::PathBuf;

use shader_core::{Compiler, Shader, Stage};

use super::case::{Case, Subject};
use super::pattern::Lines;
use super::{Result, diagnostics};
use crate::oracle::{self, uses_glslc};
use crate::read_file;

/// A compiled stage of a case.
pub(super) struct Compiled {
    pub(super) words: Vec<u32>,
    pub(super) stage: Option<Stage>,
    pub(super) entry: String,
}

pub(super) fn judge(case: &Case) -> Result {
    let modules = if uses_glslc() { compile_with_glslc(case)? } else { compile(case)? };
    check_preprocessed(case)?;
    let Some(modules) = modules else {
        let needs_modules =
            case.execution.is_requested() || case.patterns.iter().any(|p| p.subject != Subject::Preprocessed);
        return if needs_modules { Err("it expects both an error and things of its module".into()) } else { Ok(()) };
    };
    let verdict = || {
        for (module, shader) in modules.iter().zip(&case.shaders) {
            oracle::validation_error(&module.words, shader.options.target).map_or(Ok(()), Err)?;
        }
        check_disassembly(case, &modules)?;
        let texts = case.shaders.iter().map(preprocess).collect::<Result<String>>()?;
        case.execution.run(&modules, &case.shaders[0].path, &texts)
    };
    verdict().map_err(|failure| format!("{}\n{}", failure.trim_end(), keep(case, &modules)))
}

/// The modules, unless there were errors and all were expected.
fn compile(case: &Case) -> Result<Option<Vec<Compiled>>> {
    let outcome = Compiler::new().compile(&case.shaders, &read_file);
    let mut files: Vec<&PathBuf> = case.shaders.iter().map(|shader| &shader.path).chain(&outcome.files_read).collect();
    files.sort();
    files.dedup();
    let annotations = files.into_iter().flat_map(|path| diagnostics::annotations(path, &case.variant));
    let expected: Vec<_> = annotations.chain(case.diagnostics.iter().cloned().map(Ok)).collect::<Result<_>>()?;
    diagnostics::compare(&expected, &outcome.diagnostics)?;
    if outcome.value.is_some() == expected.iter().any(diagnostics::Expected::is_error) {
        return Err("there must be either modules or errors".into());
    }
    let describe = |module: shader_core::Module| {
        let entry = module.interface.entry_points.first();
        let (stage, entry) =
            (entry.map(|entry| entry.stage), entry.map(|entry| entry.name.clone()).unwrap_or_default());
        Compiled { words: module.words, stage, entry }
    };
    Ok(outcome.value.map(|modules| modules.into_iter().map(describe).collect()))
}

fn compile_with_glslc(case: &Case) -> Result<Option<Vec<Compiled>>> {
    let modules = case.shaders.iter().map(|shader| {
        Ok(Compiled {
            words: oracle::glslc(shader).ok_or("glslc is missing")??,
            stage: shader.options.stage.or_else(|| Stage::from_file_name(&shader.path.to_string_lossy())),
            entry: shader.options.entry.clone().unwrap_or("main".into()),
        })
    });
    modules.collect::<Result<_>>().map(Some)
}

fn preprocess(shader: &Shader) -> Result<String> {
    if uses_glslc() {
        return oracle::glslc_preprocess(shader).ok_or("glslc is missing")?;
    }
    Compiler::new().preprocess(shader, &read_file).value.ok_or_else(|| "preprocessing alone fails".into())
}

fn check_preprocessed(case: &Case) -> Result {
    if !case.patterns.iter().any(|pattern| pattern.subject == Subject::Preprocessed) {
        return Ok(());
    }
    let text = preprocess(&case.shaders[0])?;
    check_patterns(case, Subject::Preprocessed, &text).map_err(|failure| format!("{failure}in:\n{text}"))
}

fn check_disassembly(case: &Case, modules: &[Compiled]) -> Result {
    for stage in std::iter::once(None).chain(Stage::all().map(Some)) {
        if case.patterns.iter().any(|pattern| pattern.subject == Subject::Disassembly(stage)) {
            let chosen = modules.iter().filter(|module| stage.is_none() || module.stage == stage);
            match chosen.map(|module| oracle::disassemble(&module.words)).collect::<Option<String>>() {
                Some(text) if text.is_empty() => return Err("a pattern names a stage that is not there".into()),
                Some(text) => check_patterns(case, Subject::Disassembly(stage), &text)?,
                None => {}
            }
        }
    }
    Ok(())
}

fn check_patterns(case: &Case, subject: Subject, text: &str) -> Result {
    let lines = Lines::new(text);
    let mut report = String::new();
    for pattern in case.patterns.iter().filter(|pattern| pattern.subject == subject) {
        let count = lines.count(&pattern.text);
        if !pattern.times.contains(&count) {
            report += &format!(
                "{}:{}: {count} lines match `{}`\n",
                case.shaders[0].path.display(),
                pattern.line,
                pattern.text
            );
        }
    }
    if report.is_empty() { Ok(()) } else { Err(report) }
}

/// Saves the disassembly of a failed case, and says where.
fn keep(case: &Case, modules: &[Compiled]) -> String {
    let shader = &case.shaders[0];
    let name = shader.path.file_name().unwrap_or_default().to_string_lossy();
    let folder = oracle::failed_shaders();
    let path = folder.join(format!("{name}.{}{:?}.spvasm", case.variant, shader.options.optimize));
    let text: String = modules.iter().filter_map(|module| oracle::disassemble(&module.words)).collect();
    match std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, &text)) {
        Ok(()) => format!("the disassembly is in {}", path.display()),
        Err(_) => text,
    }
}
