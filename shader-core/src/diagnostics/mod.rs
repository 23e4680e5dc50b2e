//! Errors and warnings: collected with spans while compiling, and located and rendered once at the end.

mod diagnostic;
mod finish;
mod render;
mod suggest;

pub use diagnostic::{Diagnostic, Location, Severity};
pub(crate) use finish::Subject;
pub(crate) use suggest::nearest;

use crate::limits;
use crate::source::Span;

/// One problem, as a step of the compiler reports it.
///
/// A message starts in lower case, has no full stop, and quotes the shader's own words in backticks.
#[derive(Debug)]
pub(crate) struct Report {
    severity: Severity,
    span: Span,
    /// The shader that it is about, unless the span says otherwise.
    shader: usize,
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

    /// The name that was probably meant, if there is one.
    pub(crate) fn suggest(&mut self, near: Option<&str>) -> &mut Self {
        self.helps.extend(near.map(|near| format!("did you mean `{near}`?")));
        self
    }
}

/// The problems found so far.
#[derive(Debug, Default)]
pub(crate) struct Reports {
    reports: Vec<Report>,
    errors: usize,
    shader: usize,
    /// The warnings and the errors since the shader last changed.
    recent: [usize; 2],
    /// Takes the labels and notes of a report that is not kept.
    discarded: Option<Report>,
}

/// The state of [`Reports`] at some moment.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    reports: usize,
    errors: usize,
    recent: [usize; 2],
}

impl Reports {
    /// More than are shown, because some will turn out to be repeats.
    const KEPT: usize = 10 * limits::DIAGNOSTICS;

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

    /// Whether the current shader has so many errors that no more are kept, and a step may as well give up.
    pub(crate) fn is_full(&self) -> bool {
        self.recent[1] >= Self::KEPT
    }

    /// How many of the shader's own names to search for a near one: none once errors are too many to be shown.
    pub(crate) fn names_to_search(&self) -> usize {
        if self.recent[1] > limits::DIAGNOSTICS { 0 } else { limits::SEARCHED_NAMES }
    }

    /// Says which shader of the pipeline the next reports are about, for those that have [`Span::NONE`].
    pub(crate) fn set_shader(&mut self, shader: usize) {
        if shader != self.shader {
            (self.shader, self.recent) = (shader, [0; 2]);
        }
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { reports: self.reports.len(), errors: self.errors, recent: self.recent }
    }

    /// Forgets what was reported since `checkpoint`, and says whether an error was among it.
    pub(crate) fn rewind(&mut self, checkpoint: Checkpoint) -> bool {
        self.reports.truncate(checkpoint.reports);
        self.recent = checkpoint.recent;
        std::mem::replace(&mut self.errors, checkpoint.errors) > checkpoint.errors
    }

    fn add(&mut self, severity: Severity, span: Span, message: String) -> &mut Report {
        let shader = self.shader;
        let report =
            Report { severity, span, shader, message, labels: Vec::new(), notes: Vec::new(), helps: Vec::new() };
        let recent = &mut self.recent[usize::from(severity == Severity::Error)];
        *recent += 1;
        if *recent > Self::KEPT {
            return self.discarded.insert(report);
        }
        let position = self.reports.len();
        self.reports.push(report);
        &mut self.reports[position]
    }
}
