//! `shader-build`, called as a build script calls it. `tests/cargo` has it under cargo itself.

mod incremental;
mod modules;
mod processes;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use shader_build::Build;
use shader_core::Target;
use shader_tests::{Scratch, validate};

/// A compute shader that stores `value`, after the lines of `heading`.
fn compute(heading: &str, value: impl std::fmt::Display) -> String {
    format!(
        "#version 450\n{heading}\nlayout(binding = 0) buffer Data {{ uint value; }} data;\n\
         void main() {{ data.value = {value}; }}\n"
    )
}

/// A build of `shaders` into `out`, and of `.spv` files into `spv`.
fn build_in(scratch: &Scratch) -> Build {
    let folder = |name| scratch.path().join(name);
    Build::new().dir(folder("shaders")).out_dir(folder("out")).spv_dir(folder("spv"))
}

/// The modules that had to be compiled.
#[track_caller]
fn compiled(build: &Build) -> Vec<String> {
    build.try_compile().unwrap().compiled
}

/// The first line of each error.
#[track_caller]
fn errors(build: &Build) -> Vec<String> {
    build.try_compile().unwrap_err().messages().map(|text| text.lines().next().unwrap().to_owned()).collect()
}

fn generated(scratch: &Scratch) -> String {
    fs::read_to_string(scratch.path().join("out/shaders.rs")).unwrap()
}

/// Whether an exported module, which must be valid, holds `word`.
#[track_caller]
fn holds(scratch: &Scratch, spv_file: &str, word: u32) -> bool {
    let bytes = fs::read(scratch.path().join("spv").join(spv_file)).unwrap();
    let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    validate(&words, Target::Vulkan1_1);
    words.contains(&word)
}

/// The bytes of each file under `folder`, by its path there.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(contents(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

fn names(folder: &Path) -> Vec<String> {
    contents(folder).keys().map(|path| path.to_str().unwrap().replace('\\', "/")).collect()
}
