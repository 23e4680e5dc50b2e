//! What both macros do inside rustc: reading and tracking files, and placing the compiler's diagnostics.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use proc_macro::TokenStream;
use shader_core::embed::{Built, ModulePlan, Project, ShaderPlan, build_all, stack};
use shader_core::{Diagnostic, Files, Location, Severity};

use crate::inline::Inline;
use crate::report::{Place, Report, code};
use crate::syntax::{Level, Shader, Source};

/// The crate being compiled. It is found anew for each call, because an editor uses one process for many crates.
pub(crate) fn project() -> Project {
    let workspace_dir = std::env::current_dir().unwrap_or_default();
    let folder = |variable| std::env::var_os(variable).map(|path| workspace_dir.join(path));
    let crate_dir = folder("CARGO_MANIFEST_DIR").unwrap_or_else(|| workspace_dir.clone());
    Project { crate_dir, out_dir: folder("OUT_DIR"), workspace_dir }
}

/// How to compile `shader` under the `outer` levels. If it is inline, messages call it `title`.
pub(crate) fn plan(shader: &Shader, outer: &[&Level], title: &str) -> ShaderPlan {
    let levels: Vec<_> = outer.iter().copied().chain([&shader.options]).map(|level| &level.settings[..]).collect();
    let (path, text) = match &shader.source {
        Source::File(path) => (path.clone(), None),
        // With no folder in its name, its `#include "…"` starts from `Cargo.toml`, as every other path does.
        Source::Inline(inline) => (format!("<{title}>").into(), Some(inline.text.clone())),
    };
    ShaderPlan { constant: shader.name.as_ref().map(ToString::to_string), path, text, settings: stack(&levels) }
}

pub(crate) fn build(project: &Project, plans: &[&ModulePlan]) -> Vec<Built> {
    build_all(plans, &Disk(project), std::thread::available_parallelism().map_or(1, usize::from))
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
    for file in files.iter().filter_map(|file| file.to_str()) {
        text += &format!("const _: &[::core::primitive::u8] = ::core::include_bytes!({file:?});");
    }
    for variable in variables {
        text +=
            &format!("const _: ::core::option::Option<&::core::primitive::str> = ::core::option_env!({variable:?});");
    }
    code(&text)
}

/// What rustc is to report for one pipeline.
#[derive(Default)]
pub(crate) struct Reports {
    pub(crate) errors: Vec<Report>,
    pub(crate) warnings: Vec<Report>,
}

impl Reports {
    pub(crate) fn tokens(&self) -> impl Iterator<Item = TokenStream> {
        self.warnings.iter().map(Report::to_warning).chain(self.errors.iter().map(Report::to_error))
    }
}

/// The shaders of one pipeline, as written and as compiled.
pub(crate) struct Pipeline<'a> {
    pub(crate) project: &'a Project,
    pub(crate) shaders: &'a [Shader],
    pub(crate) plan: &'a ModulePlan,
}

impl Pipeline<'_> {
    pub(crate) fn reports(&self, diagnostics: &[Diagnostic]) -> Reports {
        let mut reports = Reports::default();
        // The build proper sees the true text and reports the true problems.
        if self.shaders.iter().any(|shader| matches!(&shader.source, Source::Inline(inline) if inline.is_guess)) {
            return reports;
        }
        for diagnostic in diagnostics {
            let list = if diagnostic.severity == Severity::Error { &mut reports.errors } else { &mut reports.warnings };
            list.push(self.report(diagnostic));
        }
        reports
    }

    fn report(&self, diagnostic: &Diagnostic) -> Report {
        let location = diagnostic.location.as_ref();
        let tokens_at = |location: &Location| self.inline(&location.path)?.place(&location.bytes);
        let tokens = location.and_then(tokens_at);
        // rustc shows the source at the tokens, so a snippet is needed only to show other places.
        let is_self_contained =
            diagnostic.expansions.is_empty() && diagnostic.labels.iter().all(|(place, _)| Some(place) == location);
        let details =
            if tokens.is_some() && is_self_contained { remarks(diagnostic) } else { self.details(diagnostic) };
        let text = format!("{}\n{}", diagnostic.message, details.trim_end());
        let place = tokens.or_else(|| diagnostic.included_from.last().and_then(tokens_at));
        Report::new(place.unwrap_or_else(|| self.place_of_shader(diagnostic.shader)), text.trim_end())
    }

    fn place_of_shader(&self, index: usize) -> Place {
        self.shaders.get(index).map_or_else(|| proc_macro::Span::call_site().into(), |shader| shader.place)
    }

    fn details(&self, diagnostic: &Diagnostic) -> String {
        let mut diagnostic = diagnostic.clone();
        diagnostic.map_paths(|name| self.shown(name));
        diagnostic.details()
    }

    fn shown(&self, name: &Path) -> PathBuf {
        match self.inline(name).and_then(|inline| inline.file.as_ref()) {
            Some(rust_file) => self.project.shown(&self.project.workspace_dir.join(rust_file)),
            None => self.project.shown(name),
        }
    }

    /// The inline shader that the compiler knows as `name`.
    fn inline(&self, name: &Path) -> Option<&Inline> {
        let index = self.plan.shaders.iter().position(|shader| shader.path == name)?;
        match &self.shaders.get(index)?.source {
            Source::Inline(inline) => Some(inline),
            Source::File(_) => None,
        }
    }
}

/// A diagnostic's labels, notes and help, without the source.
fn remarks(diagnostic: &Diagnostic) -> String {
    let notes = diagnostic.labels.iter().map(|(_, label)| label).chain(&diagnostic.notes);
    let notes = notes.filter(|note| !note.is_empty()).map(|note| ("note", note));
    let remarks = notes.chain(diagnostic.helps.iter().map(|help| ("help", help)));
    remarks.map(|(kind, text)| format!("{kind}: {}\n", text.replace('\n', "\n      "))).collect()
}
