//! From the reports of a compilation to the diagnostics that its caller gets.

use std::path::Path;

use super::diagnostic::Excerpt;
use super::{Diagnostic, Location, Report, Reports, Severity};
use crate::source::{Place, Sources, Span};
use crate::symbol::Names;
use crate::{Warnings, limits};

/// How many links are shown at each end of a chain of macros or includes.
const CHAIN_END: usize = 3;
/// The most characters of a message, label or note. Only a shader's own words can make one longer.
const TEXT_LENGTH: usize = 2000;

/// A shader of the pipeline, as far as its diagnostics care.
pub(crate) struct Subject<'a> {
    pub(crate) path: &'a Path,
    pub(crate) warnings: Warnings,
}

/// A report, with what it is sorted by.
struct Placed {
    shader: usize,
    /// The offsets of the includes that lead to it, outermost first, and then its own.
    offsets: Vec<usize>,
    report: Report,
}

impl Reports {
    pub(crate) fn is_empty(&self) -> bool {
        self.reports.is_empty()
    }

    /// The diagnostics, shader by shader in the order of the source, without repeats and no more than the limit.
    pub(crate) fn finish(self, sources: &Sources, names: &Names, subjects: &[Subject]) -> Vec<Diagnostic> {
        let mut placed: Vec<Placed> = self.reports.into_iter().map(|report| Placed::new(report, sources)).collect();
        placed.sort_by(|a, b| (a.shader, &a.offsets).cmp(&(b.shader, &b.offsets)));
        let mut diagnostics = Vec::new();
        for (shader, subject) in subjects.iter().enumerate() {
            let mut shown: Vec<&Placed> = Vec::new();
            let mut counts = [0; 2];
            for one in placed.iter().filter(|one| one.shader == shader) {
                let is_error = one.report.severity == Severity::Error;
                let count = &mut counts[usize::from(is_error)];
                let is_allowed = !is_error && subject.warnings == Warnings::Allow;
                if is_allowed || *count > limits::DIAGNOSTICS || shown.iter().any(|other| one.repeats(other)) {
                    continue;
                }
                *count += 1;
                shown.push(one);
                let mut diagnostic = one.to_diagnostic(sources, names, subject);
                if *count > limits::DIAGNOSTICS {
                    mark_as_past_limit(&mut diagnostic, is_error);
                }
                diagnostics.push(diagnostic);
            }
        }
        diagnostics
    }
}

impl Placed {
    fn new(report: Report, sources: &Sources) -> Self {
        let Some(place) = sources.place(report.span) else {
            return Self { shader: report.shader, offsets: vec![usize::MAX], report };
        };
        let mut offsets: Vec<usize> = includes(sources, place).iter().rev().map(|include| include.start).collect();
        offsets.push(place.start);
        Self { shader: sources.files()[place.file].shader, offsets, report }
    }

    fn repeats(&self, other: &Self) -> bool {
        self.offsets == other.offsets
            && self.report.message == other.report.message
            && self.report.severity == other.report.severity
    }

    fn to_diagnostic(&self, sources: &Sources, names: &Names, subject: &Subject) -> Diagnostic {
        let report = &self.report;
        let locate = |span: Span| sources.place(span).map(|place| location(sources, place));
        let mut macros = Vec::new();
        let place = sources.trace(report.span, &mut |name, span| macros.push((name, span)));
        macros.reverse();
        let mut diagnostic = Diagnostic {
            severity: report.severity,
            shader: self.shader,
            message: shortened(&report.message).replace('\n', " "),
            location: place.map(|place| location(sources, place)),
            labels: Vec::new(),
            expansions: Vec::new(),
            included_from: Vec::new(),
            notes: report.notes.iter().map(|note| shortened(note)).collect(),
            helps: report.helps.iter().map(|help| shortened(help)).collect(),
            shader_path: subject.path.to_owned(),
        };
        for (span, text) in &report.labels {
            diagnostic.labels.extend(locate(*span).map(|location| (location, shortened(text))));
        }
        for (name, span) in ends(macros) {
            diagnostic.expansions.extend(locate(span).map(|location| (location, shortened(names.text(name)))));
        }
        for include in ends(place.map(|place| includes(sources, place)).unwrap_or_default()) {
            diagnostic.included_from.push(location(sources, include));
        }
        if report.severity == Severity::Warning && subject.warnings == Warnings::Deny {
            diagnostic.severity = Severity::Error;
            diagnostic.notes.push("this is a warning, and warnings are denied".into());
        }
        diagnostic
    }
}

/// Turns the first diagnostic that is not shown into one that says so.
fn mark_as_past_limit(diagnostic: &mut Diagnostic, is_error: bool) {
    let kind = if is_error { "errors" } else { "warnings" };
    diagnostic.message = format!("more than {} {kind}; those from here on are not shown", limits::DIAGNOSTICS);
    diagnostic.labels.clear();
    diagnostic.notes.clear();
    diagnostic.helps.clear();
}

/// The `#include` directives that lead to `place`, innermost first.
fn includes(sources: &Sources, mut place: Place) -> Vec<Place> {
    let mut chain = Vec::new();
    while let Some(include) = sources.place(sources.files()[place.file].included_at) {
        chain.push(include);
        place = include;
    }
    chain
}

fn ends<T>(mut chain: Vec<T>) -> Vec<T> {
    if chain.len() > 2 * CHAIN_END {
        chain.drain(CHAIN_END..chain.len() - CHAIN_END);
    }
    chain
}

fn location(sources: &Sources, place: Place) -> Location {
    let file = &sources.files()[place.file];
    let (path, line) = file.presumed_line(place.start);
    let bytes = file.text.given_offset(place.start)..file.text.given_offset(place.end);
    let excerpt = Excerpt { text: file.text.clone(), bytes: place.start..place.end };
    Location { path: path.to_owned(), line, column: file.text.column_of(place.start), bytes, excerpt }
}

/// `text` within the length, and without control characters that a terminal would obey.
fn shortened(text: &str) -> String {
    let mut characters = text.chars().map(|character| match character {
        '\n' => '\n',
        '\t' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    });
    let mut short: String = characters.by_ref().take(TEXT_LENGTH).collect();
    if characters.next().is_some() {
        short.push('…');
    }
    short
}
