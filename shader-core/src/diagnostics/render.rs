//! Diagnostics in rustc's look.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Location, Severity};

/// A span of more lines is underlined on its first only.
const MOST_LINES: usize = 5;
/// Of a longer line, only the bytes near the span are shown.
const LONGEST_LINE: usize = 1000;
/// The characters of such a line that are shown before the span.
const CROPPED_BEFORE: usize = 40;
/// Places that are further apart, in bytes, get a snippet each.
const LONGEST_SNIPPET: usize = 20_000;

/// A place to underline.
struct Mark<'a> {
    location: &'a Location,
    kind: AnnotationKind,
    label: Option<&'a str>,
}

pub(super) fn render(diagnostic: &Diagnostic, colored: bool) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut main = Group::with_title(level.primary_title(&diagnostic.message));
    if diagnostic.location.is_none() {
        main = main.element(Origin::path(shown(&diagnostic.shader_path)));
    }
    main = with_snippets(main, marks(diagnostic));
    for include in &diagnostic.included_from {
        let text = format!("included from {}:{}:{}", shown(&include.path), include.line, include.column);
        main = main.element(Level::NOTE.message(text));
    }
    main = main.elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(note)));
    main = main.elements(diagnostic.helps.iter().map(|help| Level::HELP.message(help)));

    let mut groups = vec![main];
    for (location, name) in &diagnostic.expansions {
        let title = Level::NOTE.secondary_title(format!("in the expansion of `{name}`"));
        let mark = Mark { location, kind: AnnotationKind::Primary, label: None };
        groups.push(with_snippets(Group::with_title(title), vec![mark]));
    }
    let text = if colored { Renderer::styled() } else { Renderer::plain() }.render(&groups);
    let others = diagnostic.labels.iter().chain(&diagnostic.expansions).map(|(location, _)| location);
    diagnostic.location.iter().chain(others).fold(text, restore_column)
}

/// The diagnostic's own place first, then the others.
fn marks(diagnostic: &Diagnostic) -> Vec<Mark<'_>> {
    let mut marks = Vec::new();
    if let Some(location) = &diagnostic.location {
        marks.push(Mark { location, kind: AnnotationKind::Primary, label: None });
    }
    for (location, text) in &diagnostic.labels {
        match marks.first_mut() {
            Some(first) if first.location == location && first.label.is_none() => first.label = Some(text),
            _ => marks.push(Mark { location, kind: AnnotationKind::Context, label: Some(text) }),
        }
    }
    marks
}

fn with_snippets<'a>(mut group: Group<'a>, mut marks: Vec<Mark<'a>>) -> Group<'a> {
    while !marks.is_empty() {
        let first = marks.remove(0);
        let location = first.location;
        let mut window = lines(location);
        if window.len() > LONGEST_LINE {
            group = group.element(snippet(location, cropped(location), &[first]));
            continue;
        }
        let mut together = vec![first];
        for mark in std::mem::take(&mut marks) {
            let own = lines(mark.location);
            let both = window.start.min(own.start)..window.end.max(own.end);
            if are_numbered_alike(location, mark.location) && own.len() <= LONGEST_LINE && both.len() <= LONGEST_SNIPPET
            {
                window = both;
                together.push(mark);
            } else {
                marks.push(mark);
            }
        }
        group = group.element(snippet(location, window, &together));
    }
    group
}

/// The part of a long line that is near `location`.
fn cropped(location: &Location) -> Range<usize> {
    let (text, start) = (&location.excerpt.text, location.excerpt.bytes.start);
    let (line_start, line_end) = text.line_around(start);
    let before: usize = text.written()[line_start..start].chars().rev().take(CROPPED_BEFORE).map(char::len_utf8).sum();
    let after: usize = text.written()[start..line_end].chars().take(2 * CROPPED_BEFORE).map(char::len_utf8).sum();
    start - before..start + after
}

/// A cropped snippet names the column within what it shows, which this replaces with the true one.
fn restore_column(text: String, location: &Location) -> String {
    if lines(location).len() <= LONGEST_LINE || location.column as usize <= CROPPED_BEFORE {
        return text;
    }
    let line = format!("{}:{}", shown(&location.path), location.line);
    text.replacen(&format!("{line}:{}\n", CROPPED_BEFORE + 1), &format!("{line}:{}\n", location.column), 1)
}

fn snippet<'a>(
    location: &'a Location,
    window: Range<usize>,
    marks: &[Mark<'a>],
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let text = &location.excerpt.text;
    let lines_before = text.line_of(location.excerpt.bytes.start) - text.line_of(window.start);
    let first_line = (location.line as usize).saturating_sub(lines_before);
    let mut snippet =
        Snippet::source(&text.written()[window.clone()]).line_start(first_line).path(shown(&location.path));
    for mark in marks {
        let bytes = underlined(mark.location);
        let span = bytes.start - window.start..bytes.end.min(window.end) - window.start;
        snippet = snippet.annotation(mark.kind.span(span).label(mark.label));
    }
    snippet
}

fn underlined(location: &Location) -> Range<usize> {
    let (text, bytes) = (&location.excerpt.text, &location.excerpt.bytes);
    let is_short = text.line_of(bytes.end) - text.line_of(bytes.start) < MOST_LINES;
    bytes.start..if is_short { bytes.end } else { text.line_around(bytes.start).1 }
}

/// The whole lines that hold what is underlined.
fn lines(location: &Location) -> Range<usize> {
    let (text, bytes) = (&location.excerpt.text, underlined(location));
    text.line_around(bytes.start).0..text.line_around(bytes.end).1
}

/// Whether two places are in one file, with no `#line` between them.
fn are_numbered_alike(a: &Location, b: &Location) -> bool {
    let shift = |at: &Location| i64::from(at.line) - at.excerpt.text.line_of(at.excerpt.bytes.start) as i64;
    Arc::ptr_eq(&a.excerpt.text, &b.excerpt.text) && a.path == b.path && shift(a) == shift(b)
}

fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{fffd}")
}
