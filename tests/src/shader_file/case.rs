//! What a file's directives ask for, in one variant.

use std::ops::RangeInclusive;
use std::path::Path;

use shader_core::{Optimize, Options, Shader, Stage};

use super::diagnostics::{self, Expected};
use super::directive::Directive;
use super::execute::Execution;
use super::options::number;
use super::{Result, options};

#[derive(Clone, Default)]
pub(super) struct Case {
    pub(super) variant: String,
    /// The pipeline.
    pub(super) shaders: Vec<Shader>,
    /// Diagnostics that `//@` names. Those of `//~` are found in the files that the compiler has read.
    pub(super) diagnostics: Vec<Expected>,
    pub(super) patterns: Vec<Pattern>,
    pub(super) execution: Execution,
    level_is_fixed: bool,
}

/// How often something must appear in a text.
#[derive(Clone)]
pub(super) struct Pattern {
    pub(super) line: u32,
    pub(super) subject: Subject,
    pub(super) times: RangeInclusive<usize>,
    pub(super) text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    /// The disassembly of one stage, or of all.
    Disassembly(Option<Stage>),
    Preprocessed,
}

impl Case {
    pub(super) fn new(root: &Path, path: &Path, directives: &[Directive<'_>], variant: &str) -> Result<Self> {
        let folder = path.parent().unwrap_or(root);
        let directives = || directives.iter().filter(|directive| directive.holds_for(variant));
        let at_line = |directive: &Directive<'_>, error| format!("{}:{}: {error}", path.display(), directive.line);
        let mut case = Self { variant: variant.into(), ..Self::default() };

        let mut common = Options::default();
        let of_variant = directives().filter(|d| d.name == "variant" && d.arguments.contains(&variant));
        for directive in directives().filter(|d| d.name == "options").chain(of_variant) {
            options::apply(&mut common, directive.value, folder).map_err(|error| at_line(directive, error))?;
            case.level_is_fixed |= directive.value.contains("optimize=");
        }
        common.include_dirs.push(root.join("include"));

        let file = Shader::from_file(path, common);
        if !directives().any(|directive| directive.name == "stage") {
            case.shaders.push(file.clone());
        }
        for directive in directives() {
            case.add(directive, &file, folder).map_err(|error| at_line(directive, error))?;
        }
        Ok(case)
    }

    fn add(&mut self, directive: &Directive<'_>, file: &Shader, folder: &Path) -> Result {
        match (directive.name, &directive.arguments[..]) {
            ("options", []) | ("variant", [_, ..]) => {}
            ("stage", [key]) => {
                let text = format!("stage={key} define=STAGE_{} {}", key.to_uppercase(), directive.value);
                self.add_shader(file.clone(), &text, folder)?;
            }
            ("link", []) => {
                let (name, text) = directive.value.split_once(' ').unwrap_or((directive.value, ""));
                let mut linked = Shader::from_file(folder.join(name), file.options.clone());
                (linked.options.stage, linked.options.entry, linked.options.language) = (None, None, None);
                self.add_shader(linked, text, folder)?;
            }
            ("error" | "warning", _) => self.diagnostics.push(Expected::elsewhere(directive)?),
            ("has", subject) => self.add_pattern(directive, subject, 1..=usize::MAX)?,
            ("lacks", subject) => self.add_pattern(directive, subject, 0..=0)?,
            ("count", [times, subject @ ..]) => {
                self.add_pattern(directive, subject, number(times)?..=number(times)?)?
            }
            _ => self.execution.add(directive)?,
        }
        Ok(())
    }

    fn add_shader(&mut self, mut shader: Shader, options: &str, folder: &Path) -> Result {
        options::apply(&mut shader.options, options, folder)?;
        self.shaders.push(shader);
        Ok(())
    }

    fn add_pattern(&mut self, directive: &Directive<'_>, subject: &[&str], times: RangeInclusive<usize>) -> Result {
        let subject = match subject {
            [] => Subject::Disassembly(None),
            ["preprocessed"] => Subject::Preprocessed,
            [key] => Subject::Disassembly(Some(Stage::from_name(key).ok_or("expected a stage or `preprocessed`")?)),
            _ => return Err("expected `:` before the pattern".into()),
        };
        if directive.value.is_empty() {
            return Err("the pattern is empty".into());
        }
        self.patterns.push(Pattern { line: directive.line, subject, times, text: directive.value.into() });
        Ok(())
    }

    /// Whether it should give modules, and leaves their optimisation open.
    pub(super) fn repeats_at_each_level(&self) -> bool {
        let annotated = self.shaders.iter().flat_map(|shader| diagnostics::annotations(&shader.path, &self.variant));
        !self.level_is_fixed && !annotated.flatten().chain(self.diagnostics.iter().cloned()).any(|e| e.is_error())
    }

    /// The same case when optimised, where the code's shape is no longer what the patterns describe.
    pub(super) fn at_level(&self, level: Optimize) -> Self {
        let mut case = self.clone();
        case.patterns.clear();
        case.shaders.iter_mut().for_each(|shader| shader.options.optimize = level);
        case
    }
}
