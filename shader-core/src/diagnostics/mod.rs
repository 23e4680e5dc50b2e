//! Errors and warnings: collected with spans while compiling, and located and rendered once at the end.

mod diagnostic;
mod suggest;

pub use diagnostic::{Diagnostic, Location, Severity};
pub(crate) use suggest::nearest;

use crate::source::Span;

/// One problem, as a step of the compiler reports it.
///
/// A message starts in lower case, has no full stop, and quotes the shader's own words in backticks.
#[derive(Debug)]
pub(crate) struct Report {
    severity: Severity,
    span: Span,
    message: String,
    labels: Vec<(Span, String)>,
    notes: Vec<String>,
    helps: Vec<String>,
}

impl Report {
    /// Words to show under `span`, which is the report's own or another place that matters.
    pub(crate) fn label(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.labels.push((span, text.into()));
        self
    }

    /// A fact that explains the problem.
    pub(crate) fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.notes.push(text.into());
        self
    }

    /// What to do about the problem.
    pub(crate) fn help(&mut self, text: impl Into<String>) -> &mut Self {
        self.helps.push(text.into());
        self
    }
}

/// The problems found so far.
#[derive(Debug, Default)]
pub(crate) struct Reports {
    reports: Vec<Report>,
    errors: usize,
}

impl Reports {
    #[cold]
    pub(crate) fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        self.errors += 1;
        self.add(Severity::Error, span, message.into())
    }

    #[cold]
    pub(crate) fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        self.add(Severity::Warning, span, message.into())
    }

    pub(crate) fn error_count(&self) -> usize {
        self.errors
    }

    fn add(&mut self, severity: Severity, span: Span, message: String) -> &mut Report {
        let position = self.reports.len();
        self.reports.push(Report { severity, span, message, labels: Vec::new(), notes: Vec::new(), helps: Vec::new() });
        &mut self.reports[position]
    }
}
