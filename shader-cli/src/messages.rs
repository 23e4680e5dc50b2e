//! All that goes to standard error: diagnostics, the tool's own errors, and progress.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use shader_core::{Diagnostic, Location, Severity, Shader};

use crate::json::{Json, object};

/// A batch shows its progress after this long, and then as often.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);
const ERASE_LINE: &str = "\r\x1b[K";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum MessageFormat {
    #[default]
    Human,
    Short,
    Json,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

pub(crate) fn print_usage_error(problem: &str) {
    print(&format!("shadec: error: {problem}\nRun `shadec --help` for the options.\n"));
}

/// There is nowhere left to report a failure of this.
fn print(text: &str) {
    _ = stderr().write_all(text.as_bytes());
}

fn is_capable_terminal() -> bool {
    stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub(crate) struct Messages {
    format: MessageFormat,
    color: Color,
    errors: usize,
    warnings: usize,
    last_progress: Instant,
    is_progress_shown: bool,
}

impl Messages {
    pub(crate) fn new(format: MessageFormat, color: Color) -> Self {
        Self { format, color, errors: 0, warnings: 0, last_progress: Instant::now(), is_progress_shown: false }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub(crate) fn diagnostic(&mut self, diagnostic: &Diagnostic, shader: &Shader) {
        let severity = self.count(diagnostic.severity);
        let text = match self.format {
            MessageFormat::Human if self.is_colored() => diagnostic.to_colored_string() + "\n",
            MessageFormat::Human => format!("{diagnostic}\n"),
            MessageFormat::Short => {
                let place = diagnostic.location.as_ref().map_or(shader.path.display().to_string(), Location::to_string);
                format!("{}: {severity}: {}", place.replace(char::is_control, "\u{fffd}"), diagnostic.message)
            }
            MessageFormat::Json => diagnostic_json(diagnostic, severity, shader).to_line(),
        };
        self.print_line(&text);
    }

    /// Reports a problem that lies in no shader, such as a file that cannot be written.
    pub(crate) fn problem(&mut self, severity: Severity, message: &str) {
        let severity = self.count(severity);
        let text = format!("shadec: {severity}: {message}");
        self.print_line(&match self.format {
            MessageFormat::Json => object! { "severity": severity, "message": message, "rendered": &text }.to_line(),
            _ => text,
        });
    }

    pub(crate) fn progress(&mut self, done: usize, total: usize) {
        if done < total && self.format != MessageFormat::Json && self.last_progress.elapsed() >= PROGRESS_INTERVAL {
            self.last_progress = Instant::now();
            if is_capable_terminal() {
                print(&format!("{ERASE_LINE}compiled {done} of {total}"));
                self.is_progress_shown = true;
            }
        }
    }

    pub(crate) fn erase_progress(&mut self) {
        if std::mem::take(&mut self.is_progress_shown) {
            print(ERASE_LINE);
        }
    }

    pub(crate) fn summary(&mut self) {
        self.erase_progress();
        let counted = |(count, noun): (usize, &str)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let counts = [(self.errors, "error"), (self.warnings, "warning")].into_iter().filter(|count| count.0 > 0);
        if self.format == MessageFormat::Human && self.errors + self.warnings > 1 {
            self.print_line(&format!("shadec: {}", counts.map(counted).collect::<Vec<_>>().join(" and ")));
        }
    }

    /// Counts a message, and returns the word for its severity.
    fn count(&mut self, severity: Severity) -> &'static str {
        let is_warning = severity == Severity::Warning;
        *if is_warning { &mut self.warnings } else { &mut self.errors } += 1;
        if is_warning { "warning" } else { "error" }
    }

    fn is_colored(&self) -> bool {
        match self.color {
            Color::Always => true,
            Color::Never => false,
            Color::Auto => std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && is_capable_terminal(),
        }
    }

    fn print_line(&mut self, text: &str) {
        self.erase_progress();
        print(&format!("{text}\n"));
    }
}

fn diagnostic_json(diagnostic: &Diagnostic, severity: &str, shader: &Shader) -> Json {
    object! {
        "severity": severity,
        "message": &diagnostic.message,
        "shader": &*shader.path.to_string_lossy(),
        "location": diagnostic.location.as_ref().map(location),
        "labels": Json::list(&diagnostic.labels, |(at, text)| object! { "location": location(at), "message": text }),
        "expansions": Json::list(&diagnostic.expansions, |(at, name)| object! { "location": location(at), "macro": name }),
        "included_from": Json::list(&diagnostic.included_from, location),
        "notes": Json::list(&diagnostic.notes, Json::from),
        "helps": Json::list(&diagnostic.helps, Json::from),
        "rendered": &diagnostic.to_string(),
    }
}

fn location(location: &Location) -> Json {
    object! {
        "path": &*location.path.to_string_lossy(),
        "line": location.line,
        "column": location.column,
        "byte_start": location.bytes.start,
        "byte_end": location.bytes.end,
    }
}
