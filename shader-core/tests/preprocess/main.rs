//! The preprocessor, source files and diagnostics, through the public API.

mod conditions;
mod diagnostics;
mod directives;
mod encodings;
mod includes;
mod limits;
mod macros;

use std::ffi::OsString;
use std::io;
use std::path::Path;

use shader_core::{Compiler, Diagnostic, Files, Options, Outcome, Shader};

/// Files by path, with `/` between folders.
struct Memory<'a>(&'a [(&'a str, &'a [u8])]);

impl Files for Memory<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|file| Path::new(file.0) == path);
        file.map(|file| file.1.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let folder = if folder == Path::new(".") { Path::new("") } else { folder };
        self.0
            .iter()
            .filter_map(|file| Some(Path::new(file.0).strip_prefix(folder).ok()?.iter().next()?.into()))
            .collect()
    }
}

/// Preprocesses the first of `files`.
fn run_with(files: &[(&str, &[u8])], options: Options) -> Outcome<String> {
    Compiler::new().preprocess(&Shader::from_file(files[0].0, options), &Memory(files))
}

fn run(files: &[(&str, &[u8])]) -> Outcome<String> {
    run_with(files, Options::default())
}

/// The output without `#line`, and with one space for each run of white space. There must be no diagnostic.
#[track_caller]
fn words(outcome: Outcome<String>) -> String {
    assert!(outcome.diagnostics.is_empty(), "{}", outcome.diagnostics[0]);
    let text = outcome.value.unwrap();
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("#line"));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn glsl(text: &str) -> String {
    words(run(&[("a.frag", text.as_bytes())]))
}

#[track_caller]
fn hlsl(text: &str) -> String {
    words(run(&[("a.hlsl", text.as_bytes())]))
}

/// The only diagnostic, which must be an error.
#[track_caller]
fn only_error(mut outcome: Outcome<String>) -> Diagnostic {
    let messages: Vec<&str> = outcome.diagnostics.iter().map(|diagnostic| &*diagnostic.message).collect();
    assert!(outcome.value.is_none() && messages.len() == 1, "{messages:?}");
    outcome.diagnostics.remove(0)
}

/// Checks that each GLSL text has one error, on this line and with this in its message.
#[track_caller]
fn assert_errors(cases: &[(&str, u32, &str)]) {
    for &(text, line, part) in cases {
        let error = only_error(run(&[("a.frag", text.as_bytes())]));
        assert!(error.message.contains(part) && error.location.as_ref().unwrap().line == line, "{text}\n{error}");
    }
}
