//! Expected errors and warnings, and their comparison with the compiler's.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use shader_core::{Diagnostic, Severity};

use super::directive::{self, Directive};
use super::options::number;
use super::{Result, read_text};

#[derive(Clone)]
pub(super) struct Expected {
    kind: Kind,
    place: Place,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Error,
    Warning,
    /// The last three are parts of a diagnostic. A label counts at its own line.
    Help,
    Note,
    Label,
}

#[derive(Clone)]
enum Place {
    Anywhere,
    /// A line as the compiler reports it, after `#line`.
    Line(u32),
    File(PathBuf, u32),
}

impl Expected {
    /// `//@ error: text` for any place or none, `//@ error 120: text` for a reported line.
    pub(super) fn elsewhere(directive: &Directive<'_>) -> Result<Self> {
        match directive.arguments[..] {
            [] => Self::new(directive, Place::Anywhere),
            [line] => Self::new(directive, Place::Line(number(line)?)),
            _ => Err("expected `:` before the message".into()),
        }
    }

    fn new(directive: &Directive<'_>, place: Place) -> Result<Self> {
        let kinds = [
            ("error", Kind::Error),
            ("warning", Kind::Warning),
            ("help", Kind::Help),
            ("note", Kind::Note),
            ("label", Kind::Label),
        ];
        Ok(Self { kind: super::options::choose(directive.name, &kinds)?, place, text: directive.value.into() })
    }

    pub(super) fn is_error(&self) -> bool {
        self.kind == Kind::Error
    }

    fn is_met_by(&self, diagnostic: &Diagnostic) -> bool {
        let here = self.place.holds(diagnostic.location.as_ref());
        let says = |text: &String| text.contains(&self.text);
        match self.kind {
            Kind::Error => here && diagnostic.severity == Severity::Error && says(&diagnostic.message),
            Kind::Warning => here && diagnostic.severity == Severity::Warning && says(&diagnostic.message),
            Kind::Help => here && diagnostic.helps.iter().any(says),
            Kind::Note => here && diagnostic.notes.iter().any(says),
            Kind::Label => diagnostic.labels.iter().any(|(at, text)| self.place.holds(Some(at)) && says(text)),
        }
    }
}

impl Place {
    fn holds(&self, location: Option<&shader_core::Location>) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Line(line) => location.is_some_and(|at| at.line == *line),
            Self::File(path, line) => location.is_some_and(|at| at.line == *line && at.path == *path),
        }
    }
}

/// What the `//~` comments of a file expect.
pub(super) fn annotations(path: &Path, variant: &str) -> Vec<Result<Expected>> {
    let text = read_text(path);
    let directives = directive::parse(&text, "//~").into_iter().filter(|directive| directive.holds_for(variant));
    let expected = directives.map(|directive| {
        let failure = |error| format!("{}:{}: {error}", path.display(), directive.line);
        if !directive.arguments.is_empty() {
            return Err(failure("expected `:` before the message".into()));
        }
        Expected::new(&directive, Place::File(path.into(), directive.line)).map_err(failure)
    });
    expected.collect()
}

/// Fails unless each expected error and warning has a diagnostic of its own, and none is left over.
pub(super) fn compare(expected: &[Expected], found: &[Diagnostic]) -> Result {
    let mut unclaimed: Vec<&Diagnostic> = found.iter().collect();
    let mut report = String::new();
    for expected in expected {
        let met = if matches!(expected.kind, Kind::Error | Kind::Warning) {
            unclaimed.iter().position(|d| expected.is_met_by(d)).map(|position| unclaimed.remove(position)).is_some()
        } else {
            found.iter().any(|diagnostic| expected.is_met_by(diagnostic))
        };
        if !met {
            let place = match &expected.place {
                Place::Anywhere => String::new(),
                Place::Line(line) => format!("line {line}: "),
                Place::File(path, line) => format!("{}:{line}: ", path.display()),
            };
            writeln!(report, "{place}missing {:?}: {}", expected.kind, expected.text).ok();
        }
    }
    for diagnostic in unclaimed {
        writeln!(report, "unexpected {diagnostic}").ok();
    }
    if report.is_empty() { Ok(()) } else { Err(report) }
}
