//! What both macros do inside rustc: planning, and reading and tracking files.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use proc_macro::TokenStream;
use shader_core::Files;
use shader_core::embed::{Built, ModulePlan, Project, ShaderPlan, build_all, conflict, stack};

use crate::report::{Report, Result, code};
use crate::syntax::{Level, Shader, Source};

/// The crate being compiled. It is found anew for each call, because an editor uses one process for many crates.
pub(crate) fn project(input: &TokenStream) -> Project {
    let here = std::env::current_dir().unwrap_or_default();
    let folder = |variable| std::env::var_os(variable).map(|path| here.join(path));
    let crate_dir = folder("CARGO_MANIFEST_DIR").unwrap_or_else(|| here.clone());
    // Cargo names the files of a crate outside the workspace in full, and only such paths can then be followed.
    let rust_file = input.clone().into_iter().next().and_then(|token| token.span().local_file());
    let workspace_dir =
        if rust_file.is_some_and(|file| file.starts_with(&crate_dir)) { PathBuf::new() } else { here.clone() };
    Project { crate_dir, out_dir: folder("OUT_DIR"), workspace_dir }
}

/// How to compile `shader` under the `outer` levels. If it is inline, messages call it `title`.
pub(crate) fn plan(shader: &Shader, outer: &[&Level], title: &str) -> Result<ShaderPlan> {
    let levels = || outer.iter().copied().chain([&shader.options]);
    let settings = stack(&levels().map(|level| &level.settings[..]).collect::<Vec<_>>());
    if let Some((problem, blamed)) = conflict(&settings) {
        let mut written = levels().flat_map(|level| level.settings.iter().zip(&level.places));
        let place = written.rfind(|(setting, _)| Some(*setting) == blamed).map_or(shader.place, |(_, &place)| place);
        return Err(Report::new(place, problem));
    }
    let (path, text) = match &shader.source {
        Source::File(path) => (path.clone(), None),
        // With no folder in its name, its `#include "…"` starts from `Cargo.toml`, as every other path does.
        Source::Inline(inline) => (format!("<{title}>").into(), Some(inline.text.clone())),
    };
    Ok(ShaderPlan { constant: shader.name.as_ref().map(ToString::to_string), path, text, settings })
}

pub(crate) fn build(project: &Project, plans: &[&ModulePlan]) -> Vec<Built> {
    build_all(plans, &Disk(project), std::thread::available_parallelism().map_or(1, usize::from), &|_, built| built)
}

struct Disk<'a>(&'a Project);

impl Files for Disk<'_> {
    fn read(&self, name: &Path) -> io::Result<Vec<u8>> {
        fs::read(self.0.file(name).ok_or(io::ErrorKind::NotFound)?)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let entries = self.0.file(folder).and_then(|folder| fs::read_dir(folder).ok());
        entries.into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
    }
}

/// Items that make cargo rebuild the crate when one of the files or environment variables changes.
pub(crate) fn tracking(project: &Project, all: &[Built], variables: &[String]) -> TokenStream {
    let files: BTreeSet<_> =
        all.iter().flat_map(|built| &built.files_read).filter_map(|name| project.file(name)).collect();
    let mut text = String::new();
    // One that cannot be read has its error already.
    let is_readable = |file: &&PathBuf| file.is_file() && fs::File::open(file).is_ok();
    for file in files.iter().filter(is_readable).filter_map(|file| file.to_str()) {
        text += &format!("const _: &[::core::primitive::u8] = ::core::include_bytes!({file:?});");
    }
    for variable in variables {
        text +=
            &format!("const _: ::core::option::Option<&::core::primitive::str> = ::core::option_env!({variable:?});");
    }
    code(&text)
}
