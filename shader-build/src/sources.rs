//! The files of one run.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use shader_core::Files;
use shader_core::embed::{HEADERS, Project, fingerprint};

type Contents = Result<Arc<(Vec<u8>, u64)>, (io::ErrorKind, String)>;

/// Keeps each file as it was first read. So the fingerprint in the cache is that of the bytes that were compiled, even if the file is
/// saved during the run.
pub(crate) struct Sources<'a> {
    project: &'a Project,
    read: Mutex<HashMap<PathBuf, Contents>>,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(project: &'a Project, headers: &[(String, String)]) -> Self {
        let header =
            |(name, text): &(String, String)| (Path::new(HEADERS).join(name), contents(Ok(text.clone().into())));
        Self { project, read: Mutex::new(headers.iter().map(header).collect()) }
    }

    /// What tells the present state of a file from any other, its absence included.
    pub(crate) fn state(&self, name: &Path) -> u64 {
        match self.get(name) {
            Ok(contents) => contents.1,
            Err((kind, _)) => kind as u64,
        }
    }

    fn get(&self, name: &Path) -> Contents {
        let read = || self.read.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = read().get(name) {
            return known.clone();
        }
        // Other threads go on meanwhile. If one reads the same file, the first to finish counts for both.
        let bytes = self.project.file(name).map_or_else(|| Err(io::ErrorKind::NotFound.into()), std::fs::read);
        let loaded = contents(bytes);
        read().entry(name.to_owned()).or_insert(loaded).clone()
    }
}

fn contents(bytes: io::Result<Vec<u8>>) -> Contents {
    let bytes = bytes.map_err(|error| (error.kind(), error.to_string()))?;
    let fingerprint = fingerprint(&bytes);
    Ok(Arc::new((bytes, fingerprint)))
}

impl Files for Sources<'_> {
    fn read(&self, name: &Path) -> io::Result<Vec<u8>> {
        self.get(name).map(|contents| contents.0.clone()).map_err(|(kind, text)| io::Error::new(kind, text))
    }

    fn list(&self, folder: &Path) -> Vec<std::ffi::OsString> {
        let entries = self.project.file(folder).and_then(|folder| std::fs::read_dir(folder).ok());
        entries.into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
    }
}
