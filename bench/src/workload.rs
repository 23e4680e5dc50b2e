//! The shaders to compile, and the files that every compiler reads them from.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use shader_core::{Files, Language, Stage};

use crate::settings::Settings;

pub struct Input {
    pub path: PathBuf,
    pub stage: Stage,
    pub language: Language,
}

pub struct Workload {
    pub inputs: Vec<Input>,
    /// Each file that was asked for, found or not. The first run fills it, so no timed one touches the disk.
    files: Mutex<HashMap<OsString, Option<Vec<u8>>>>,
}

impl Workload {
    pub fn gather(settings: &Settings) -> io::Result<Self> {
        let mut paths = Vec::new();
        settings.roots.iter().try_for_each(|root| walk(root, &mut paths))?;
        paths.sort();
        let inputs = paths.into_iter().filter_map(|path| {
            let name = path.file_name()?.to_str()?;
            let stage = Stage::from_file_name(name).or_else(|| stage_from_hlsl_suffix(name))?;
            let language = if settings.hlsl || name.ends_with(".hlsl") { Language::Hlsl } else { Language::Glsl };
            Some(Input { path, stage, language })
        });
        let inputs: Vec<_> = inputs.collect();
        if inputs.is_empty() {
            return Err(io::Error::other("no file there is named after a stage"));
        }
        Ok(Self { inputs, files: Mutex::default() })
    }
}

impl Files for Workload {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let bytes = match files.get(path.as_os_str()) {
            Some(known) => known.clone(),
            None => files.entry(path.into()).or_insert(std::fs::read(path).ok()).clone(),
        };
        bytes.ok_or(io::ErrorKind::NotFound.into())
    }
}

fn walk(path: &Path, paths: &mut Vec<PathBuf>) -> io::Result<()> {
    if path.is_dir() {
        return std::fs::read_dir(path)?.try_for_each(|entry| walk(&entry?.path(), paths));
    }
    paths.push(path.into());
    Ok(())
}

/// Direct3D projects write `blurCS.hlsl`, or `blurCS_wide.hlsl`.
fn stage_from_hlsl_suffix(name: &str) -> Option<Stage> {
    let suffixes = [
        ("VS", Stage::Vertex),
        ("HS", Stage::TessControl),
        ("DS", Stage::TessEvaluation),
        ("GS", Stage::Geometry),
        ("AS", Stage::Task),
        ("MS", Stage::Mesh),
        ("PS", Stage::Fragment),
        ("CS", Stage::Compute),
    ];
    let mut parts = name.strip_suffix(".hlsl")?.split('_');
    parts.find_map(|part| suffixes.iter().find(|(suffix, _)| part.ends_with(suffix))).map(|&(_, stage)| stage)
}
