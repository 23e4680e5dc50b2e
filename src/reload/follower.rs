//! Recompiling a module as it was built, and judging the result.

use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;
use std::{format, fs, io};

use shader_core::embed::{HEADERS, Project, Setting, compiler_options, contract};
use shader_core::{Compiler, Module, Outcome};

use super::stamps::Stamps;
use crate::Shader;

pub(super) type Text = String;

/// Makes a watcher from the shaders, and from the fields of a [`Recipe`] that do not depend on the machine.
#[doc(hidden)]
#[macro_export]
macro_rules! __watcher {
    ($shaders:expr, $sources:expr, $headers:expr, $variant:expr) => {
        $crate::reload::Watcher::new(
            $shaders,
            $crate::reload::Recipe {
                crate_dir: ::core::option_env!("CARGO_MANIFEST_DIR"),
                out_dir: ::core::option_env!("OUT_DIR"),
                sources: $sources,
                headers: $headers,
                variant: $variant,
            },
        )
    };
}

/// The name, the key and the value of each.
type Settings = &'static [(&'static str, &'static str, &'static str)];

/// How a module was built.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub crate_dir: Option<&'static str>,
    pub out_dir: Option<&'static str>,
    /// Each shader's path, its text if it is inline, and its options.
    pub sources: &'static [(&'static str, Option<&'static str>, Settings)],
    /// The name and the text of each header that has no file.
    pub headers: &'static [(&'static str, &'static str)],
    /// The defines of the variant, and its contract.
    pub variant: (Settings, &'static str),
}

pub(super) struct Follower {
    recipe: Recipe,
    project: Project,
    compiler: Compiler,
    /// The files of the last compilation, if there was one.
    stamps: Option<Stamps>,
    /// The files that had something in them when words were last accepted.
    filled: Vec<PathBuf>,
    has_refused: bool,
    warnings: String,
}

impl Follower {
    pub(super) fn new(recipe: Recipe) -> Self {
        let workspace_dir = std::env::current_dir().unwrap_or_default();
        let crate_dir = recipe.crate_dir.map_or_else(|| workspace_dir.clone(), PathBuf::from);
        Self {
            recipe,
            project: Project { crate_dir, out_dir: recipe.out_dir.map(PathBuf::from), workspace_dir },
            compiler: Compiler::new(),
            stamps: None,
            filled: Vec::new(),
            has_refused: false,
            warnings: String::new(),
        }
    }

    pub(super) fn move_to(&mut self, folder: &str) {
        self.project.crate_dir = self.project.workspace_dir.join(folder);
        self.stamps = None;
    }

    pub(super) fn warnings(&self) -> &str {
        &self.warnings
    }

    /// Puts new words into `shaders`, if there are any and they fit.
    pub(super) fn poll(&mut self, shaders: &mut [Shader]) -> Option<Result<(), Text>> {
        let is_due = |stamps: &Stamps| (stamps.was_early || stamps.have_changed()) && !stamps.are_being_written();
        if !self.stamps.as_ref().is_none_or(is_due) {
            return None;
        }
        let (outcome, stamps) = self.compile();
        // What was read in the middle of a save is not worth a message. The next poll tries again.
        let verdict = (!stamps.was_early && !stamps.have_changed()).then(|| self.judge(outcome, &stamps));
        self.stamps = Some(stamps);
        let verdict = verdict?;
        let had_refused = std::mem::replace(&mut self.has_refused, verdict.is_err());
        match verdict {
            Ok(modules) => (replace_words(shaders, modules) || had_refused).then_some(Ok(())),
            Err(message) => Some(Err(message)),
        }
    }

    fn compile(&mut self) -> (Outcome<Vec<Module>>, Stamps) {
        let Recipe { sources, headers, variant: (defines, _), .. } = self.recipe;
        let shader = |&(path, text, settings): &(&str, Option<&str>, Settings)| {
            let settings = settings.iter().chain(defines).map(|&(name, key, value)| Setting::new(name, key, value));
            let mut shader = shader_core::Shader::from_file(path, compiler_options(&settings.collect::<Vec<_>>()));
            shader.text = text.map(String::from);
            shader
        };
        let stamps = Mutex::new(Stamps::default());
        let read = |name: &Path| match self.project.file(name) {
            Some(file) => {
                stamps.lock().unwrap_or_else(PoisonError::into_inner).add(&file);
                fs::read(file)
            }
            None => {
                let header = headers.iter().find(|(header, _)| Path::new(HEADERS).join(header) == name);
                header.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
            }
        };
        let outcome = self.compiler.compile(&sources.iter().map(shader).collect::<Vec<_>>(), &read);
        (outcome, stamps.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn judge(&mut self, outcome: Outcome<Vec<Module>>, stamps: &Stamps) -> Result<Vec<Module>, Text> {
        // Without its header's defines, a shader may well compile, to something that nobody wrote.
        let was_emptied = |&(file, is_filled): &(&Path, bool)| !is_filled && self.filled.iter().any(|it| it == file);
        if let Some((file, _)) = stamps.present().find(was_emptied) {
            return Err(format!("error: `{}` is empty, as if it were half saved", self.project.shown(file).display()));
        }
        let mut messages = Vec::new();
        for mut diagnostic in outcome.diagnostics {
            diagnostic.map_paths(|name| self.project.shown(name));
            messages.push(diagnostic.to_string());
        }
        let modules = outcome.value.ok_or_else(|| messages.join("\n"))?;

        let paths: Vec<_> = self.recipe.sources.iter().map(|(path, ..)| Path::new(path)).collect();
        let departures = contract::compare(self.recipe.variant.1, &contract::of(&paths, &modules));
        if !departures.breaking.is_empty() {
            return Err(format!(
                "error: the edit changes what the compiled-in Rust relies on\n  - {}\nhelp: rebuild the program, or undo it",
                departures.breaking.join("\n  - ")
            ));
        }
        messages.extend(departures.harmless.iter().map(|departure| format!("warning: {departure}")));
        self.warnings = messages.join("\n");
        self.filled = stamps.present().filter(|&(_, is_filled)| is_filled).map(|(file, _)| file.into()).collect();
        Ok(modules)
    }
}

/// Whether any shader has new words.
fn replace_words(shaders: &mut [Shader], modules: Vec<Module>) -> bool {
    let mut is_new = false;
    for (old, module) in shaders.iter_mut().zip(modules).filter(|(old, module)| old.words() != module.words) {
        let words = Vec::leak(module.words);
        *old = Shader::new(old.stage(), old.entry(), words, old.capabilities(), old.extensions(), old.spec_entries());
        is_new = true;
    }
    is_new
}
