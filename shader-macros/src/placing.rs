//! From the compiler's diagnostics to reports at the user's tokens.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use proc_macro::TokenStream;
use shader_core::embed::{ModulePlan, Project, identity};
use shader_core::{Diagnostic, Location, Severity};

use crate::inline::Inline;
use crate::report::{Place, Report};
use crate::syntax::{Shader, Source};

/// The report of each mistake met so far in one call, by its [`identity`]. Other modules repeat it to the letter, and
/// rustc then shows it once.
pub(crate) type Reported = BTreeMap<String, Report>;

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
    pub(crate) fn reports(&self, diagnostics: &[Diagnostic], reported: &mut Reported) -> Reports {
        let mut reports = Reports::default();
        // The build proper sees the true text and reports the true problems.
        if self.shaders.iter().any(|shader| matches!(&shader.source, Source::Inline(inline) if inline.is_guess)) {
            return reports;
        }
        for diagnostic in diagnostics {
            let list = if diagnostic.severity == Severity::Error { &mut reports.errors } else { &mut reports.warnings };
            list.push(match diagnostic.location {
                Some(_) => reported.entry(identity(diagnostic)).or_insert_with(|| self.report(diagnostic)).clone(),
                None => self.report_without_location(diagnostic),
            });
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

    /// The shader's path is underlined, so the text need not repeat it.
    fn report_without_location(&self, diagnostic: &Diagnostic) -> Report {
        let mut diagnostic = diagnostic.clone();
        let file = self.plan.shaders.get(diagnostic.shader).and_then(|shader| self.project.file(&shader.path));
        if diagnostic.helps.is_empty() && file.is_some_and(|file| !file.exists()) {
            diagnostic.notes.push("paths start at the folder of the crate's `Cargo.toml`".into());
            let found = self.shaders.get(diagnostic.shader).and_then(|shader| self.beside_rust_file(shader));
            diagnostic.helps.extend(found.map(|name| format!("did you mean `{}`?", name.display())));
        }
        let text = format!("{}\n{}", diagnostic.message, remarks(&diagnostic));
        Report::new(self.place_of_shader(diagnostic.shader), text.trim_end())
    }

    /// The file that the path of `shader` names if it starts at the Rust file, as that of `include_bytes!` does.
    fn beside_rust_file(&self, shader: &Shader) -> Option<PathBuf> {
        let Source::File(path) = &shader.source else { return None };
        let file = std::path::absolute(shader.place.first.local_file()?).ok()?.parent()?.join(path);
        file.is_file().then(|| self.project.name(&file))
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
        self.inline(name).and_then(|inline| inline.file.clone()).unwrap_or_else(|| self.project.shown(name))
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
