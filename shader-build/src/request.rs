//! What a build script asked for.

use std::path::PathBuf;

use crate::Options;
use crate::glob::Glob;

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub(crate) dirs: Vec<PathBuf>,
    pub(crate) excluded: Vec<Glob>,
    pub(crate) options: Options,
    /// Options for the files that match; a later rule wins.
    pub(crate) rules: Vec<(Glob, Options)>,
    pub(crate) modules: Vec<NamedModule>,
    /// The name and the text of each.
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) words_only: bool,
    pub(crate) table: bool,
    pub(crate) out_dir: Option<PathBuf>,
    pub(crate) out_file: Option<PathBuf>,
    pub(crate) spv_dir: Option<PathBuf>,
    pub(crate) crate_path: Option<String>,
}

/// A module from `pipeline` or `shader`.
#[derive(Clone, Debug)]
pub(crate) struct NamedModule {
    pub(crate) name: String,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) options: Options,
}
