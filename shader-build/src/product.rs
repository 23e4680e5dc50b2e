//! What one module contributes to the output, as plain data that the cache can keep.

use std::path::PathBuf;

use shader_core::bindings::{self, Items};
use shader_core::embed::{Built, ModulePlan, Project, identity, little_endian, words_file_name};
use shader_core::{Diagnostic, Severity};

use crate::sources::Sources;

/// An error or a warning, ready to show.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Message {
    /// Equal for messages about one mistake, which many modules may meet in a header.
    pub(crate) identity: String,
    pub(crate) text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Product {
    /// Each file that was read or looked for, with its [state](Sources::state).
    pub(crate) inputs: Vec<(PathBuf, u64)>,
    /// `None` if a shader failed.
    pub(crate) items: Option<Items>,
    pub(crate) extra: String,
    /// The file in the store that holds the words of each shader, variant by variant.
    pub(crate) words_files: Vec<String>,
    pub(crate) errors: Vec<Message>,
    pub(crate) warnings: Vec<Message>,
    /// The entries of options that name nothing here, each known by its [`entry_identity`].
    pub(crate) unmatched: Vec<Message>,
}

impl Product {
    /// That of a module whose options are at fault, which is one mistake however many modules have them.
    pub(crate) fn refused(problem: String) -> Self {
        Self { errors: vec![Message { text: format!("in build.rs: {problem}"), identity: problem }], ..Self::default() }
    }

    /// The product, and the contents of each of its `words_files`.
    pub(crate) fn new(built: Built, plan: &ModulePlan, project: &Project, sources: &Sources) -> (Self, Vec<Vec<u8>>) {
        let words: Vec<_> = built.pipelines.iter().flatten().map(|module| little_endian(&module.words)).collect();
        let inputs = built.files_read.union(&built.files_missed).map(|name| (name.clone(), sources.state(name)));
        let mut product = Self {
            inputs: inputs.collect(),
            items: built.items,
            extra: built.extra,
            words_files: words.iter().map(|bytes| words_file_name(bytes)).collect(),
            unmatched: built.unmatched.iter().map(|error| unmatched(error, plan)).collect(),
            ..Self::default()
        };
        let first_file = plan.shaders.first().map(|shader| project.shown(&shader.path)).unwrap_or_default();
        for error in &built.errors {
            let text = format!("for `{}`: {error}", first_file.display());
            product
                .errors
                .push(Message { identity: if error.entry.is_some() { error.to_string() } else { text.clone() }, text });
        }
        for diagnostic in built.diagnostics {
            let list = if diagnostic.severity == Severity::Error { &mut product.errors } else { &mut product.warnings };
            list.push(message(diagnostic, project));
        }
        (product, words)
    }
}

fn message(mut diagnostic: Diagnostic, project: &Project) -> Message {
    let identity = identity(&diagnostic);
    diagnostic.map_paths(|name| project.shown(name));
    Message { identity, text: format!("{}\n{}", diagnostic.message, diagnostic.details()).trim_end().to_owned() }
}

fn unmatched(error: &bindings::Error, plan: &ModulePlan) -> Message {
    let entry = plan.entries().find(|entry| Some(entry.0) == error.entry);
    Message { identity: entry.map(entry_identity).unwrap_or_default(), text: format!("in build.rs: {error}") }
}

/// What names an entry of the generator's options in every module that has it.
pub(crate) fn entry_identity(((list, _), key): ((bindings::OptionName, usize), &str)) -> String {
    format!("{list:?} {key}")
}
