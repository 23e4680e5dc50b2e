//! Getting the files of a compilation, and keeping track of which those were.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::cache::{Contents, HeaderCache};
use crate::diagnostics::{Reports, nearest};
use crate::limits;
use crate::source::{Files, Span, decode, without_detours};

/// Why there is no text for a path.
#[derive(Clone)]
pub(crate) enum LoadError {
    NotFound,
    Unreadable(String),
    NotText,
    TooLarge,
}

/// A header that was read.
pub(super) struct Header {
    pub(super) path: PathBuf,
    pub(super) contents: Contents,
}

/// Reads each header once for all shaders of a pipeline.
pub(crate) struct Loader<'a> {
    files: &'a dyn Files,
    cache: &'a mut HeaderCache,
    pub(super) headers: Vec<Header>,
    /// For each path that was tried, a position in `headers`.
    tried: FxHashMap<OsString, Result<usize, LoadError>>,
    /// The shaders' own files, which may not be there to read twice.
    shaders: Vec<(PathBuf, Contents)>,
    pub(crate) files_read: Vec<PathBuf>,
    pub(crate) files_missed: Vec<PathBuf>,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(files: &'a dyn Files, cache: &'a mut HeaderCache) -> Self {
        Self {
            files,
            cache,
            headers: Vec::new(),
            tried: FxHashMap::default(),
            shaders: Vec::new(),
            files_read: Vec::new(),
            files_missed: Vec::new(),
        }
    }

    /// The bytes of a file that the caller named.
    pub(crate) fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, LoadError> {
        let result = read(self.files, path);
        let list = if let Err(LoadError::NotFound) = result { &mut self.files_missed } else { &mut self.files_read };
        if !list.iter().any(|known| known == path) {
            list.push(path.to_owned());
        }
        result
    }

    /// The contents of a shader's own file.
    pub(super) fn shader(&mut self, path: &Path) -> Result<Contents, LoadError> {
        if let Some((_, contents)) = self.shaders.iter().find(|(known, _)| known == path) {
            return Ok(contents.clone());
        }
        let contents = Contents::new(&decode(&within_limit(self.bytes(path)?)?)).ok_or(LoadError::NotText)?;
        self.shaders.push((path.to_owned(), contents.clone()));
        Ok(contents)
    }

    /// The position in [`Self::headers`] of the file at `path`.
    pub(super) fn header(&mut self, path: &Path) -> Result<usize, LoadError> {
        if let Some(result) = self.tried.get(path.as_os_str()) {
            return result.clone();
        }
        let result = self.read_header(path);
        self.tried.insert(path.into(), result.clone());
        result
    }

    fn read_header(&mut self, path: &Path) -> Result<usize, LoadError> {
        let bytes = read(self.files, path);
        if let Err(LoadError::NotFound) = bytes {
            self.files_missed.push(path.to_owned());
            // Only a file system knows where `..` leads from a link, but files held in memory have no folders.
            let plain = without_detours(path);
            return if plain == path { Err(LoadError::NotFound) } else { self.header(&plain) };
        }
        if !self.shaders.iter().any(|(known, _)| known == path) {
            self.files_read.push(path.to_owned());
        }
        let contents = self.cache.contents(within_limit(bytes?)?).ok_or(LoadError::NotText)?;
        self.headers.push(Header { path: path.to_owned(), contents });
        Ok(self.headers.len() - 1)
    }

    /// The path that `name` has under `folder` if letter case is ignored, where that differs from `name`.
    pub(super) fn in_other_case(&self, folder: &Path, name: &Path) -> Option<PathBuf> {
        let mut found = PathBuf::new();
        for component in name.components() {
            let Component::Normal(wanted) = component else {
                found.push(component);
                continue;
            };
            let parent = folder.join(&found);
            let names = self.files.list(if parent.as_os_str().is_empty() { Path::new(".") } else { &parent });
            let lower = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
            let exact = names.iter().find(|name| *name == wanted);
            found.push(exact.or_else(|| names.iter().filter(|name| lower(name) == lower(wanted)).min())?);
        }
        (found != name).then_some(found)
    }

    /// The file beside `path` whose name is most like its own.
    fn similar_file(&self, path: &Path) -> Option<PathBuf> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut names = self.files.list(folder.unwrap_or(Path::new(".")));
        names.sort();
        let near = nearest(path.file_name()?.to_str()?, names.iter().filter_map(|name| name.to_str()))?;
        Some(path.with_file_name(near))
    }

    /// Reports why a file that the caller named, or one that was found, cannot be used.
    pub(crate) fn report(&self, error: &LoadError, path: &Path, span: Span, reports: &mut Reports) {
        let shown = path.display();
        match error {
            LoadError::NotFound => {
                let report = reports.error(span, format!("cannot find `{shown}`"));
                if let Some(other) = self.in_other_case(Path::new(""), path) {
                    report.help(format!("`{}` exists, and differs only in letter case", other.display()));
                } else if let Some(other) = self.similar_file(path) {
                    report.help(format!("did you mean `{}`?", other.display()));
                }
            }
            LoadError::Unreadable(reason) => {
                reports.error(span, format!("cannot read `{shown}`: {reason}"));
            }
            LoadError::NotText => {
                reports
                    .error(span, format!("`{shown}` is not a text file"))
                    .note("it holds a zero byte")
                    .help("save shaders as UTF-8, or as UTF-16 with a byte order mark");
            }
            LoadError::TooLarge => {
                let limit = limits::SOURCE_BYTES >> 20;
                reports.error(span, format!("`{shown}` takes the shader past the limit of {limit} MiB of source"));
            }
        }
    }
}

fn read(files: &dyn Files, path: &Path) -> Result<Vec<u8>, LoadError> {
    files.read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => LoadError::NotFound,
        _ => LoadError::Unreadable(error.to_string()),
    })
}

fn within_limit(bytes: Vec<u8>) -> Result<Vec<u8>, LoadError> {
    if bytes.len() > limits::SOURCE_BYTES { Err(LoadError::TooLarge) } else { Ok(bytes) }
}
